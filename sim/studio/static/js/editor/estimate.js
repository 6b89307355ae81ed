// The rough estimate that follows each edit, beside the parent's.
import { debounced, h, svg } from "../shared/dom.js";
import { mistake, reason, waiting } from "../shared/feedback.js";
import { post } from "../shared/server.js";

const MILLISECONDS_OF_QUIET = 400;

export class Estimates {
  #known = new Map(); // by the id of the rules
  #isAsking = false;
  #message = "";
  #last;
  follow = debounced(() => this.#ask(), MILLISECONDS_OF_QUIET);

  constructor(draft, onChange, signal) {
    Object.assign(this, { draft, onChange, signal });
  }

  get own() {
    return this.#known.get(this.draft.game?.rules_id);
  }

  // One at a time, and always for the latest rules.
  async #ask() {
    const { game, ref, text, isBuiltin } = this.draft;
    const id = [game?.rules_id, game?.parent_rules_id].find((each) => each && !this.#known.has(each));
    if (!id || this.#isAsking || this.signal.aborted) return;
    this.#isAsking = true;
    const onWait = (message) => {
      this.#message = message;
      this.onChange();
      return !this.signal.aborted;
    };
    try {
      const found = await post("editor/estimate", { ref, text: isBuiltin ? undefined : text, of_parent: id !== game.rules_id }, onWait);
      this.#known.set(found.rules_id, found);
      this.#message = "";
    } catch (error) {
      if (text === this.draft.text) this.#known.set(id, { trouble: reason(error) });
    }
    this.#isAsking = false;
    this.onChange();
  }

  panel() {
    const { game } = this.draft;
    const parent = game?.parent_rules_id !== game?.rules_id && this.#known.get(game?.parent_rules_id);
    return h("section.estimate", { "aria-label": "Rough estimate" }, h("h2", "Rough estimate"), this.#figures(parent));
  }

  #figures(parent) {
    const { own, draft } = this;
    if (!draft.game) return h("p.aside", "It comes back once the mistakes are mended.");
    if (!own) return [this.#last && h("div.stale", { "aria-hidden": true }, this.#numbers(this.#last)), waiting(this.#message || "Bots are playing it.")];
    if (own.trouble) return mistake(own.trouble);
    this.#last = own;
    return [
      h("div.fresh", this.#numbers(own, parent)),
      h("p.note", h("b", `${own.verdict}. `), `Only ${own.basis}. Ranges are 95% intervals. Test it for an answer to rely on.`),
    ];
  }

  #numbers(own, parent) {
    const was = (figure) => parent?.[figure] && h("span.note", `${this.draft.game.parent_name}: ${parent[figure]}`);
    return [
      h(
        "div.figures",
        h("p", h("span.note", "The first player scores"), h("b", own.score), h("span.note", own.score_range), was("score")),
        h("p", h("span.note", "A typical game lasts"), h("b", `${own.length} turns`), h("span.note", own.length_range), was("length")),
      ),
      own.bar && bar(own.bar),
    ];
  }
}

function bar([low, value, high, fairLow, fairHigh]) {
  const reach = Math.max(0.12, Math.abs(low - 0.5) + 0.02, Math.abs(high - 0.5) + 0.02);
  const x = (score) => 150 + (150 * (score - 0.5)) / reach;
  const words = (at, anchor, text) => svg("text", { x: at, y: 30, "text-anchor": anchor }, text);
  return svg(
    "svg.balance",
    { viewBox: "0 0 300 34", "aria-hidden": true },
    svg("rect.track", { y: 2, width: 300, height: 16, rx: 3 }),
    svg("rect.fair", { x: x(fairLow), y: 2, width: x(fairHigh) - x(fairLow), height: 16 }),
    svg("path", { d: `M${x(low)} 10H${x(high)}` }),
    svg("circle", { cx: x(value), cy: 10, r: 5 }),
    [words(0, "start", "favours second"), words(150, "middle", "fair"), words(300, "end", "favours first")],
  );
}
