// Telling the user things, and asking for a name.
import { button, h, show } from "./dom.js";
import { Refusal, withQuery } from "./server.js";

export const link = (screen, query = {}) => `#/${withQuery(screen, query).replace(/\?$/, "")}`;
export const go = (screen, query) => void (location.hash = link(screen, query));
// Puts a screen's state into the address, where a reload finds it.
export const remember = (screen, query) => history.replaceState(null, "", link(screen, query));
export const waiting = (text) => h("p.waiting", { role: "status" }, text);
export const mistake = (text) => h("p.mistake", { role: "alert" }, text);
export const empty = (title, ...rest) => h("div.empty", h("h3", title), rest);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const moment = (seconds) => new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const newTab = (words, href, kind = "") => h("a.button", { href, target: "_blank", rel: "noopener", class: kind }, words);
export const heading = (title, about, ...actions) => h("div.heading", h("div", h("h1", title), about && h("p.aside", about)), actions);

export function duration(seconds) {
  const [unit, length] = [["hour", 3600], ["minute", 60]].find(([, each]) => seconds >= 1.5 * each) ?? ["second", 1];
  return counted(length === 1 ? Math.ceil(seconds / 5) * 5 : Math.round(seconds / length), unit);
}

// The text of a refusal. Any other error is a fault of the page, and goes on to the console.
export function reason(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

// One with an offer, such as Undo, stays until it is closed.
export function toast(text, { offer, isMistake } = {}) {
  const close = () => note.remove();
  const accept = () => {
    close();
    offer.action();
  };
  const note = h("div.toast", { class: isMistake && "bad" }, h("span", text), offer && button(offer.words, accept));
  note.append(button("×", close, { "aria-label": "Close", class: "plain" }));
  document.getElementById("toasts").append(note);
  if (!offer) setTimeout(close, isMistake ? 12_000 : 3_000);
}

// For a button's action: a refusal becomes a toast.
export const attempt = (action) => (...given) => action(...given).catch((error) => toast(reason(error), { isMistake: true }));

export function commandLine(text) {
  const copy = () => navigator.clipboard.writeText(text).then(() => toast("Copied."), () => toast("Select the text, and copy it."));
  return h("div.command-line", h("code", text), button("Copy", copy, { class: "small" }));
}

export const foldedCommand = (text) => h("details.command", h("summary", "On the command line"), commandLine(text));

// `actions` maps each button's words to what it does. The dialog stays open, with the reason, if that is refused.
export function dialog(title, content, actions) {
  const trouble = h("div");
  const act = (action) => async (event) => {
    event.preventDefault();
    try {
      await action();
      box.close();
    } catch (error) {
      show(trouble, mistake(reason(error)));
    }
  };
  const [[words, first], ...others] = Object.entries(actions);
  const buttons = [
    h("button.button.primary", words),
    others.map(([each, action]) => button(each, act(action))),
    button("Cancel", () => box.close()),
  ];
  const form = h("form", { onsubmit: act(first) }, h("h2", title), content, trouble, h("div.actions", buttons));
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, form);
  document.body.append(box);
  box.showModal();
}

export function askName({ title, words, name = "", hint, more }, action) {
  const input = h("input", { type: "text", value: name, required: true, maxlength: 60, autocomplete: "off", placeholder: hint });
  dialog(title, [h("label.stacked", h("span", "Name"), input), more], { [words]: () => action(input.value) });
  input.select();
}
