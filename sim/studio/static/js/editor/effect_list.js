// A list of effects, one on a line, each with its arguments. An entry that is not edited goes back as it came.
import { button, h, select } from "../shared/dom.js";

// The argument that an effect cannot do without, or with which it makes most sense to begin.
const NEEDED = { mark: "as", unmark: "as", swap: "whose" };
const NOT_A_FILTER = ["as", "for", "all"];

const isObject = (value) => value?.constructor === Object;
const joined = (name, given) => (Object.keys(given).length ? { [name]: given } : name);

// A refused list is as it was typed, so an entry may have any shape. One that is not understood has no name.
function parted(entry) {
  if (typeof entry === "string") return { name: entry, given: {} };
  const [[name, given] = [], ...others] = isObject(entry) ? Object.entries(entry) : [];
  return isObject(given) && !others.length ? { name, given } : { name: "", given: {} };
}

function wordsFor(field, { name, given }) {
  const aimed = field.aimed[name];
  const isAimed = Object.keys(given).some((key) => !NOT_A_FILTER.includes(key));
  const words =
    aimed && (given.for === "enemy" ? aimed.for : isAimed && aimed[String(given.all) === "true" ? "all" : "one"]);
  return words ? words[0].toUpperCase() + words.slice(1) : new Map(field.options).get(name);
}

function argumentRows(field, { name, given }, put, { argument, first }) {
  const takes = field.aimed[name]?.takes ?? [];
  const row = ([key, value]) => {
    const label = field.arguments[key]?.label ?? key;
    const others = Object.fromEntries(Object.entries(given).filter(([each]) => each !== key));
    const change = (chosen) => put({ ...given, [key]: chosen });
    return h(
      "span.argument",
      { "data-key": key, title: field.arguments[key]?.help },
      h("span.note", label),
      takes.includes(key) ? argument(key, value, change, `${name}: ${label}`) : JSON.stringify(value),
      button("×", () => put(others), { class: "plain", "aria-label": `${name}: remove ${label}` }),
    );
  };
  const unset = takes.filter((key) => !(key in given) && first(key) !== undefined);
  const options = unset.map((key) => [key, `${field.arguments[key].label}: ${field.arguments[key].help}`]);
  const invitation = takes.includes("for") ? "For whom…" : "Which fish…";
  const add = (key) => put({ ...given, [key]: key === "for" ? "enemy" : first(key) });
  return [
    Object.entries(given).map(row),
    unset.length > 0 && select([["", invitation], ...options], "", add, { class: "add", "aria-label": `${name}: add` }),
  ];
}

// `about.argument` makes an argument's control, and `about.first` gives the value that it starts with.
export function effectList(field, entries, change, about) {
  const row = (entry, place) => {
    const call = parted(entry);
    const put = (given) => change(entries.map((each, other) => (other === place ? joined(call.name, given) : each)));
    const drop = () => change(entries.filter((_, other) => other !== place));
    const words = wordsFor(field, call) ?? (call.name || JSON.stringify(entry));
    const remove = button("×", drop, { class: "plain", "aria-label": `Remove ${call.name}` });
    return h("li", h("span.chip", h("span", words), remove), argumentRows(field, call, put, about));
  };
  const add = (name) => {
    const value = NEEDED[name] && about.first(NEEDED[name]);
    change([...entries, joined(name, value ? { [NEEDED[name]]: value } : {})]);
  };
  const options = [["", entries.length ? "Then…" : "Add an effect…"], ...field.options];
  const menu = select(options, "", add, { class: "add", "aria-label": `${about.label}: add` });
  return h("ol.effects", entries.map(row), entries.length < field.most && h("li", menu));
}
