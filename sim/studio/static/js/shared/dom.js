// Making and updating elements. Strings always become text; only `drawn` takes HTML, and only the server's.
const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"];

function fill(element, classes, attributes, children) {
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  if (classes.length) element.setAttribute("class", classes.join(" "));
  element.handlers = [];
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.handlers.push(name);
    if (name.startsWith("on") || LIVE.includes(name)) element[name] = value;
    else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// h("p.note", {title: "..."}, "text", child, [more]). The attributes may be left out.
function maker(create) {
  return (selector, ...rest) => {
    const [tag, ...classes] = selector.split(".");
    const attributes = rest[0]?.constructor === Object ? rest.shift() : null;
    return fill(create(tag), classes, attributes, rest);
  };
}

export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS(SVG, tag));

export function drawn(selector, html) {
  const element = h(selector);
  element.innerHTML = html;
  return element;
}

export function useArt(html) {
  const art = document.getElementById("art");
  if (art.source !== html) art.innerHTML = art.source = html;
}

export const button = (words, onclick, attributes = {}) => h("button.button", { type: "button", onclick, ...attributes }, words);

// Options are [value, words].
export function select(options, value, onchange, attributes = {}) {
  const items = options.map(([each, words]) => h("option", { value: each }, words));
  return h("select", { value, onchange: ({ target }) => onchange(target.value, target), ...attributes }, items);
}

export function checkbox(words, checked, onchange, attributes = {}) {
  const box = h("input", { type: "checkbox", checked, onchange: ({ target }) => onchange(target.checked), ...attributes });
  return h("label.check", box, h("span", words));
}

// Makes the parent's children like these, changing as little as it can: the focus, the caret and an open menu survive.
export function show(parent, ...children) {
  mendChildren(parent, h("div", children));
}

function mendChildren(old, wanted) {
  const [have, want] = [[...old.childNodes], [...wanted.childNodes]];
  const kind = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0] ?? ""}`;
  const kept = want.map((node) => {
    const place = have.findIndex((each) => kind(each) === kind(node));
    return place < 0 ? node : mend(have.splice(place, 1)[0], node);
  });
  for (const unused of have) unused.remove();
  kept.forEach((node, place) => old.childNodes[place] !== node && old.insertBefore(node, old.childNodes[place] ?? null));
}

function mend(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return old;
  }
  const { value, checked } = wanted;
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value: text } of wanted.attributes) if (old.getAttribute(name) !== text) old.setAttribute(name, text);
  for (const name of [...(old.handlers ?? []), ...(wanted.handlers ?? [])]) old[name] = wanted[name];
  old.handlers = wanted.handlers;
  mendChildren(old, wanted);
  const isTypedIn = old === document.activeElement && old.matches("textarea, input:not([type=checkbox])");
  if (old.matches("input, select, textarea") && !isTypedIn && old.type !== "file") {
    if (old.value !== value) old.value = value;
    old.checked = checked;
  }
  return old;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
