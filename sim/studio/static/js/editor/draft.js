// The text that is being edited, and the server's view of it. Edits go to the server, which writes them into the text.
import { debounced } from "../shared/dom.js";
import { reason, toast } from "../shared/feedback.js";
import { post } from "../shared/server.js";

const MILLISECONDS_OF_QUIET = 200;

export class Draft {
  #edits = [];
  #typings = 0;
  #isStale = false;
  #sending = Promise.resolve();
  #sendSoon = debounced(() => this.settled().catch((error) => toast(reason(error), { isMistake: true })), MILLISECONDS_OF_QUIET);
  #earlier = [];

  constructor(ref, opened, onChange) {
    Object.assign(this, { ref, onChange, isBuiltin: opened.is_builtin, saved: opened.text, stamp: opened.stamp });
    this.#take(opened);
    // What was not saved survives a reload and a visit to another screen. Its old stamp still guards the file.
    const kept = JSON.parse(sessionStorage.getItem(`draft ${ref}`));
    if (kept && kept.text !== opened.text) {
      this.stamp = kept.stamp;
      this.type(kept.text);
    }
  }

  get isChanged() {
    return this.text !== this.saved || this.#edits.length > 0;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  // As typed, if the server refused it.
  value(key, otherwise = null) {
    const { refused, values } = this.form;
    return refused[key] ?? (key in values ? values[key] : otherwise);
  }

  names = (section) => this.form.names[section];
  isOwn = (key) => this.form.own.some((each) => each === key || each.startsWith(`${key}.`));
  problemsAt = (key) => this.problems.filter((each) => each.key === key || each.key.startsWith(`${key}.`));

  // `shown` maps keys to what the forms show until the server has answered.
  set(key, value, shown = { [key]: value }) {
    Object.assign(this.form.values, shown);
    for (const each of [key, ...Object.keys(shown)]) delete this.form.refused[each];
    if (this.#edits.at(-1)?.key === key && this.#edits.at(-1).do === "set") this.#edits.pop();
    this.edit({ do: "set", key, value });
  }

  edit(...edits) {
    this.#edits.push(...edits);
    this.onChange();
    this.#sendSoon();
  }

  // For edits whose refusal the caller shows itself.
  editNow(...edits) {
    this.#edits.push(...edits);
    return this.settled();
  }

  type(text) {
    if (!this.#isStale) this.#earlier.push(this.text);
    this.#replace(text);
  }

  undo() {
    this.#edits = [];
    this.#replace(this.#earlier.pop());
  }

  settled() {
    const turn = this.#sending.then(() => this.#send());
    this.#sending = turn.catch(() => {});
    return turn;
  }

  // Returns a message if the file has changed on disk.
  async save() {
    await this.settled();
    const { ref, text } = this;
    const { stamp, conflict } = await post("editor/save", { ref, text, stamp: this.stamp });
    if (!conflict) Object.assign(this, { stamp, saved: text });
    this.#keep();
    this.onChange();
    return conflict;
  }

  forget() {
    sessionStorage.removeItem(`draft ${this.ref}`);
  }

  #replace(text) {
    this.text = text;
    this.#typings += 1;
    this.#isStale = true;
    this.#keep();
    this.#sendSoon();
  }

  async #send() {
    while (this.#edits.length || this.#isStale) {
      const [edits, typings] = [this.#edits.splice(0), this.#typings];
      const view = await post("editor/edit", { ref: this.ref, text: this.text, edits });
      if (typings !== this.#typings) {
        this.#edits.unshift(...edits);
        continue;
      }
      if (view.text !== this.text) this.#earlier.push(this.text);
      this.#isStale = false;
      this.text = view.text;
      if (!this.#edits.length) this.#take(view);
      this.#keep();
    }
    this.onChange();
  }

  // `form` and `lastGame` stay as they last were, so that the page does not go blank at a typing slip.
  #take({ text, problems, parent, form, game }) {
    Object.assign(this, { text, problems, parent, game, hasForm: Boolean(form) });
    this.form = form ?? this.form;
    this.lastGame = game ?? this.lastGame;
  }

  #keep() {
    if (this.text === this.saved) this.forget();
    else sessionStorage.setItem(`draft ${this.ref}`, JSON.stringify({ text: this.text, stamp: this.stamp }));
  }
}
