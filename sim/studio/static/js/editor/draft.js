// The text that is being edited, and the server's view of it. Edits go to the server, which writes them into the text
// and keeps that until it is saved. An edit leaves the queue only once the server has answered it.
import { debounced } from "../shared/dom.js";
import { reason, toast } from "../shared/feedback.js";
import { get, post, Refusal } from "../shared/server.js";

const MILLISECONDS_OF_QUIET = 200;
const MILLISECONDS_BETWEEN_LOOKS = 2000;

// By id, the drafts with changes that the server has not kept yet. They outlive their screen.
const unkept = new Map();
addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());
export const allKept = () => Promise.allSettled([...unkept.values()].map((draft) => draft.settled()));

export class Draft {
  #batches = []; // of edits that are made together or not at all
  #inFlight;
  #typings = 0;
  #isStale = false;
  #turns = Promise.resolve();
  #sendSoon = debounced(() => this.hurry(), MILLISECONDS_OF_QUIET);
  #earlier = [];
  #version;

  // `onNews` is told when the draft has changed elsewhere, with a sentence if the user should know.
  static of(opened, { onChange, onNews, signal }) {
    const draft = Object.assign(unkept.get(opened.id) ?? new Draft(opened), { onChange, onNews });
    const look = () => !document.hidden && draft.#inTurn(() => draft.#look()).catch(reason);
    const timer = setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
    addEventListener("focus", look, { signal });
    addEventListener("visibilitychange", () => draft.hurry(), { signal });
    const leave = () => {
      clearInterval(timer);
      draft.hurry();
    };
    if (signal.aborted) clearInterval(timer);
    signal.addEventListener("abort", leave);
    return draft;
  }

  constructor(opened) {
    this.#open(opened);
  }

  get isChanged() {
    return this.text !== this.saved || this.#batches.length > 0;
  }

  // Whether the file is no longer the one that these changes were made to.
  get isAtOdds() {
    return Boolean(this.gone) || (this.isChanged && this.stamp !== this.fileStamp);
  }

  get canUndo() {
    return this.#earlier.length > 0 || this.#batches.length > 0;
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
    const last = this.#batches.at(-1);
    if (last !== this.#inFlight && last?.length === 1 && last[0].key === key && last[0].do === "set") this.#batches.pop();
    this.edit({ do: "set", key, value });
  }

  edit(...edits) {
    this.#batches.push(edits);
    this.#changed();
  }

  // For edits whose refusal the caller shows itself. They are not tried again.
  async editNow(...edits) {
    this.#batches.push(edits);
    try {
      await this.settled();
    } finally {
      this.#batches = this.#batches.filter((batch) => batch !== edits);
    }
  }

  type(text) {
    if (!this.#isStale) this.#earlier.push(this.text);
    this.#replace(text);
  }

  undo() {
    this.#replace(this.#batches.splice(0).length ? this.text : this.#earlier.pop());
  }

  settled = () => this.#inTurn(() => this.#send());

  // A failure to reach the server is shown as `trouble`, and is tried again at the next look.
  hurry() {
    if (!unkept.has(this.id)) return;
    this.settled().catch((error) => reason(error) !== this.trouble && toast(reason(error), { isMistake: true }));
  }

  // Returns a message if the file has changed on disk.
  save() {
    return this.#inTurn(async () => {
      await this.#send();
      const { ref, id, text } = this;
      const { stamp, conflict } = await post("editor/save", { ref, id, text, stamp: this.stamp });
      if (conflict) return conflict;
      Object.assign(this, { stamp, fileStamp: stamp, saved: text });
      this.#isStale = true;
      await this.#send();
    });
  }

  // Back to the file as it is now. Undo brings the changes back.
  drop() {
    return this.#inTurn(async () => {
      await post("editor/drop", { id: this.id });
      [this.#batches, this.#isStale, this.#version] = [[], false, undefined];
      unkept.delete(this.id);
      await this.#look();
    });
  }

  #inTurn(action) {
    const turn = this.#turns.then(action);
    this.#turns = turn.catch(() => {});
    return turn;
  }

  #replace(text) {
    this.text = text;
    this.#typings += 1;
    this.#isStale = true;
    this.#changed();
  }

  #changed() {
    unkept.set(this.id, this);
    this.onChange();
    this.#sendSoon();
  }

  async #send() {
    let refusal;
    try {
      while (this.#batches.length || this.#isStale) {
        const [{ ref, id, text, stamp }, typings] = [this, this.#typings];
        const edits = (this.#inFlight = this.#batches[0]);
        const view = await post("editor/edit", { ref, id, text, stamp, edits });
        if (typings !== this.#typings) continue; // the edits go into the newer text
        if (view.text !== text) this.#earlier.push(text);
        Object.assign(this, { text: view.text, trouble: view.unkept });
        this.#isStale = false;
        if (view.must_wait) return this.#take(view); // until the YAML can be read again
        refusal ??= view.refusal;
        this.#batches = this.#batches.filter((batch) => batch !== edits);
        if (!this.#batches.length) this.#take(view);
      }
      if (!this.isChanged) this.trouble = undefined;
      if (!this.trouble) unkept.delete(this.id);
    } catch (error) {
      this.trouble = reason(error);
      throw error;
    } finally {
      this.#inFlight = undefined;
      this.onChange();
    }
    if (refusal) throw new Refusal(refusal);
  }

  // For what another program, or another tab, has done to the file, its parents or its draft.
  async #look() {
    if (unkept.has(this.id)) return this.hurry();
    const opened = await get("editor/open", { id: this.id, seen: this.#version ?? "" });
    if (unkept.has(this.id) || !(opened.version || opened.gone)) return;
    const { text } = this;
    if (opened.gone) [this.gone, this.#version] = [opened.gone, undefined];
    else this.#open(opened);
    if (text !== this.text) this.#earlier.push(text);
    this.onNews(text !== this.text && `This is ${this.ref} as it is now.`);
    this.onChange();
  }

  #open(opened) {
    const { ref, id, saved, stamp } = opened;
    Object.assign(this, { ref, id, saved, stamp, fileStamp: opened.file_stamp, isBuiltin: opened.is_builtin, gone: undefined });
    this.#version = opened.version;
    this.#take(opened);
  }

  // `form` and `lastGame` stay as they last were, so that the page does not go blank at a typing slip.
  #take({ text, problems, parent, modules, dependents, form, game }) {
    Object.assign(this, { text, problems, parent, modules, dependents, game, hasForm: Boolean(form) });
    this.form = form ?? this.form;
    this.lastGame = game ?? this.lastGame;
  }
}
