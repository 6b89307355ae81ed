// A game in progress. The reports' viewer.js draws it from the server's frames: drawBoard, fillPanel and stateAt.
import { button, drawn, h, pause, show, useArt } from "../shared/dom.js";
import { attempt, go, reason, toast, waiting } from "../shared/feedback.js";
import { get, post } from "../shared/server.js";
import { followArrow, marks, offers, picksOf, promptAfter, wordButtons } from "./picking.js";
import { reviewList, reviewMarks } from "./review.js";

const MILLISECONDS_A_MOVE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 550;

export async function gameScreen(root, query, signal) {
  const id = query.get("id") ?? "";
  const onWait = (message) => {
    show(root, waiting(message));
    return !signal.aborted;
  };
  const shown = await get("game", { id }, onWait);
  if (!signal.aborted) new Table(root, id, shown, signal);
}

class Table {
  picked = [];
  hinted = [];
  advice = null;
  reviewed = null; // the costly move that the board shows in place of the end
  isBusy = false;
  usesKeys = false;

  constructor(root, id, shown, signal) {
    Object.assign(this, { id, signal, viewer: drawn("div", shown.table).firstElementChild });
    useArt(shown.art);
    this.find(".board").setAttribute("role", "group");
    root.replaceChildren(h("div.game-title", h("a.back", { href: "#/play" }, "All games"), h("h1", shown.name)), this.viewer);
    addEventListener("keydown", (event) => this.onKey(event), { signal });
    addEventListener("pointerdown", () => (this.usesKeys = false), { signal });
    this.reset(shown);
    this.busy(async () => {});
  }

  find = (selector) => this.viewer.querySelector(selector);

  reset(shown) {
    this.frames = [];
    this.find(".log ol").replaceChildren();
    shown.log.forEach((entry) => this.note(entry));
    this.draw(shown.frames[0], false);
    this.state = shown;
  }

  note({ seat, when, text }) {
    this.find(".log ol").prepend(h("li", { class: seat }, h("b", when), " ", h("span", text)));
  }

  draw(frame, glide) {
    this.frames.push(frame);
    this.position = stateAt(this.frames, this.frames.length - 1);
    drawBoard(this.viewer, this.position, frame, glide);
    fillPanel(this.viewer, this.position, frame);
  }

  ask(address, body = {}) {
    const onWait = (message) => {
      this.advice = () => waiting(message);
      this.render();
      return !this.signal.aborted;
    };
    return post(`game/${address}`, { id: this.id, ...body }, onWait);
  }

  // Does something, and then lets the bots and chance move until a person must decide.
  async busy(action) {
    if (this.isBusy) return;
    Object.assign(this, { isBusy: true, picked: [], hinted: [], advice: null, errand: null });
    this.render();
    try {
      await action();
      while (!this.state.seat && !this.state.is_over && !this.signal.aborted) await this.play();
    } catch (error) {
      toast(reason(error), { isMistake: true });
    }
    this.isBusy = false;
    this.render();
    if (this.usesKeys) this.find(".pick.next")?.focus();
  }

  async play(action) {
    const answer = await this.ask("play", { action, played: this.state.played });
    if (answer.is_stale) return this.reset(await get("game", { id: this.id })); // another tab has moved
    for (const [place, frame] of answer.frames.entries()) {
      if (!action) await pause(MILLISECONDS_A_MOVE);
      this.draw(frame, true);
      this.note(answer.log[place]);
    }
    Object.assign(this, { state: answer, advice: null });
    this.render();
  }

  // The game goes on while an adviser thinks or trains, and then its answer is no longer wanted.
  async consult(address, body, take, meanwhile) {
    const errand = (this.errand = {});
    const advise = (advice) => {
      if (errand === this.errand) this.render((this.advice = advice));
      return errand === this.errand && !this.signal.aborted;
    };
    advise(() => waiting("Thinking."));
    try {
      const answer = await post(`game/${address}`, { id: this.id, ...body }, (message) => advise(() => [waiting(message), meanwhile?.()]));
      if (errand === this.errand) advise(take(answer));
    } catch (error) {
      const text = reason(error);
      advise(() => h("p", text));
    }
  }

  lookBack = () => this.consult("review", {}, ({ moves }) => {
    this.review(moves[0] ?? null);
    return () => reviewList(moves, this.reviewed, this.review);
  });

  review = (move) => {
    this.reviewed = move;
    const [frame, position] = move ? [move.frame, stateAt([move.frame], 0)] : [this.frames.at(-1), this.position];
    drawBoard(this.viewer, position, frame, false);
    fillPanel(this.viewer, position, frame);
    this.render();
    this.find(".stage").scrollIntoView({ block: "nearest" });
  };

  playAgain = attempt(async () => {
    const onWait = (message) => {
      this.render((this.advice = () => waiting(message)));
      return !this.signal.aborted;
    };
    go("game", await post("games/again", { id: this.id }, onWait));
  });

  undo = () => this.state.can_undo && this.busy(async () => this.reset(await this.ask("undo")));

  hint(atOnce = false) {
    if (this.isBusy || !this.state.seat) return;
    const take = ({ action, text }) => {
      this.hinted = picksOf(this.state.moves, action);
      this.picked = this.hinted.slice(0, -1);
      return () => h("p", text);
    };
    const quick = () => h("p", "You can play on meanwhile. ", button("Ask a simpler bot now", () => this.hint(true), { class: "small" }));
    this.consult("hint", { at_once: atOnce }, take, quick);
  }

  choose = (offer) => {
    if (offer.action) return this.busy(() => this.play(offer.action));
    this.picked = offer.path.join() === this.picked.join() ? [] : offer.path;
    this.render();
    if (this.usesKeys) this.find(".pick.next")?.focus();
  };

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.usesKeys = true;
    if (event.key === "h") this.hint();
    else if (event.key === "u") this.undo();
    else if (event.key === "Escape" && this.picked.length) this.choose({ path: this.picked });
    else followArrow(this.viewer, event);
  }

  render() {
    const { state, isBusy } = this;
    const offered = isBusy ? [] : offers(state.moves, this.picked);
    const describe = (space) => [space, this.position.fish.get(space)?.replace("-", " player's ").concat(" fish")].filter(Boolean).join(", ");
    const picking = { picked: this.picked, hinted: this.hinted, describe };
    const isStuck = !isBusy && !state.seat && !state.is_over;
    this.viewer.setAttribute("aria-busy", isBusy);
    const task = this.reviewed?.title ?? promptAfter(state.moves, this.picked) ?? state.task;
    Object.assign(this.find(".task"), { textContent: task, className: `task ${state.seat ?? (state.is_over ? "over" : "other")}` });
    show(this.find('[data-layer="review"]'), this.reviewed && reviewMarks(this.viewer, this.reviewed));
    show(this.find('[data-layer="picks"]'), marks(this.viewer, offered, picking, this.choose));
    show(
      this.find(".moves"),
      h(
        "div.actions",
        wordButtons(offered, picking, this.choose),
        isStuck && button("Go on", () => this.busy(async () => {}), { class: "primary" }),
        state.is_over
          ? [button("Play again", this.playAgain, { class: "primary" }), button("Show the costliest moves", this.lookBack)]
          : [button("Hint", () => this.hint(), { disabled: isBusy || !state.seat, "data-key": "hint" }), button("Undo", this.undo, { disabled: isBusy || !state.can_undo, "data-key": "undo" })],
      ),
      state.record && h("p.note", state.record),
      this.advice && h("div.advice", { role: "status" }, this.advice()),
      !state.is_over && h("p.note.keys", "Keys: the arrows go among the marked spaces, Enter picks, Esc lets go, H is a hint and U is undo."),
    );
  }
}
