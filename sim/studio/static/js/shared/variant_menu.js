// Choosing a variant, and making a new one.
import { h, select } from "./dom.js";
import { askName, go } from "./feedback.js";
import { get, post } from "./server.js";

export const variantChoices = async () => (await get("choices")).variants;
export const usualVariant = (variants) => {
  const last = sessionStorage.getItem("variant");
  return (variants.find(({ ref }) => ref === last) ?? variants.find((each) => !each.is_builtin))?.ref ?? "retail";
};
export const rememberVariant = (ref) => sessionStorage.setItem("variant", ref);

export function variantWords({ name, ref, is_builtin }, variants) {
  if (is_builtin) return `${name} (built in)`;
  return variants.filter((each) => each.name === name).length > 1 ? `${name} (${ref})` : name;
}

// `value` may also be a run's folder.
export function variantMenu(variants, value, onchange, attributes) {
  const options = variants.map((each) => [each.ref, variantWords(each, variants)]);
  if (!variants.some(({ ref }) => ref === value)) options.unshift([value, value]);
  return select(options, value, onchange, attributes);
}

export async function newVariant(parent = "retail") {
  const menu = variantMenu(await variantChoices(), parent, () => {});
  const note = h("span.note", "It has these rules until you change them. retail is the game as sold in the box.");
  const more = h("label.stacked", h("span", "Starts from"), menu, note);
  askName({ title: "A new variant", words: "Create", hint: "Such as: Hungry sharks", more }, async (name) => {
    go("edit", await post("variants/create", { name, parent: menu.value }));
  });
}
