// A list that is built from a menu: a chip for each item, in order.
import { button, h, select } from "./dom.js";

// Options are [value, words].
export function chain(options, value, change, { label, invitation, most = Infinity, repeats = true }) {
  const [items, words] = [Array.isArray(value) ? value : [], new Map(options)];
  const drop = (place) => button("×", () => change(items.filter((_, each) => each !== place)), { class: "plain", "aria-label": `Remove ${items[place]}` });
  const offered = options.filter(([item]) => repeats || !items.includes(item));
  return h(
    "span.chain",
    items.map((item, place) => h("span.chip", h("span", words.get(item) ?? item), drop(place))),
    items.length < most && select([["", invitation], ...offered], "", (item) => change([...items, item]), { "aria-label": `${label}: add` }),
  );
}
