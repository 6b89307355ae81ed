// The things that a designer names: spaces, tokens, marks, house rules and bots. Each is a card of the schema's fields.
import { button, h, select, svg } from "../shared/dom.js";
import { empty, mistake } from "../shared/feedback.js";
import { repaint, spacePicture } from "./board_form.js";
import { firstValue } from "./controls.js";
import { addButton, fieldRow, plainFields, schemaField } from "./fields.js";

const CONDITION = "house_rules.*.if.";
const fieldsOf = ({ schema }, section) => schema.fields.filter(({ key }) => key.startsWith(`${section}.*.`));

function card({ draft }, section, { id, name }, { picture, remove }, ...content) {
  const key = `${section}.${id}`;
  const sentence = draft.game?.sentences[key];
  return h(
    "section.invention",
    { "data-key": `card ${key}`, "aria-label": name },
    h("header", picture, h("h3", name), remove && button("Remove", remove, { class: "small plain", "aria-label": `Remove ${name}` })),
    sentence && h("p.meaning", sentence),
    draft.problems.filter((problem) => [key, `${key}.if`, `${key}.if.count`, `${key}.if.victim`].includes(problem.key) && section !== "token_effects").map(({ text }) => mistake(text)),
    content,
  );
}

export function spacesForm(editor) {
  const { draft, schema } = editor;
  const boxed = schema.fields.filter(({ key, section }) => section === "spaces" && !key.includes("*"));
  const symbolOf = ({ id }) => draft.form.values[`spaces.${id}.symbol`];
  const taken = [...Object.keys(schema.symbols), ...draft.names("spaces").map(symbolOf)].map((symbol) => symbol?.toUpperCase());
  const freeLetter = (name) => [...`${name.toUpperCase().replace(/[^A-Z]/g, "")}XYZQJKHGFD`].find((letter) => !taken.includes(letter));
  const spaceCard = (space) => {
    const symbol = symbolOf(space);
    const remove = () => {
      if (symbol) repaint(draft, symbol);
      draft.edit({ do: "remove", key: `spaces.${space.id}` });
    };
    const paint = button("Paint it on a tile", () => editor.update({ tab: "Board", brush: symbol }), { class: "small", disabled: !symbol });
    const rows = fieldsOf(editor, "spaces").map((field) => fieldRow(editor, field, { id: space.id }));
    return card(editor, "spaces", space, { picture: symbol && spacePicture(editor, symbol), remove }, rows, paint);
  };
  return [
    draft.names("spaces").map(spaceCard),
    !draft.names("spaces").length && empty("No spaces of your own yet", h("p", "Invent seaweed where small fish are safe, a whirlpool that moves a fish, or a rock that nothing can enter.")),
    addButton(editor, "spaces", "Such as: seaweed", (name) => [{ do: "add", key: "spaces", name, value: { symbol: freeLetter(name) } }]),
    h("details", { open: boxed.some(({ key }) => draft.isOwn(key)) }, h("summary", "The spaces of the box"), plainFields(editor, "spaces")),
  ];
}

export function marksForm(editor) {
  const { draft } = editor;
  const markCard = (mark) => {
    const badge = draft.lastGame?.badges[mark.id];
    const picture = badge && svg("svg.space", { viewBox: "0 0 1 1", "aria-hidden": true }, svg("use", { href: `#${badge}` }));
    const rows = fieldsOf(editor, "marks").map((field) => fieldRow(editor, field, { id: mark.id }));
    return card(editor, "marks", mark, { picture, remove: () => draft.edit({ do: "remove", key: `marks.${mark.id}` }) }, rows);
  };
  const value = { lasts: schemaField(editor, "marks.*.lasts").default };
  return [
    h("p.aside", "A mark sets one fish apart, as a king or as caught in a net. An effect of a space, a token or a house rule gives it."),
    draft.names("marks").map(markCard),
    addButton(editor, "marks", "Such as: king", (name) => [{ do: "add", key: "marks", name, value }]),
  ];
}

export function tokensForm(editor) {
  const { draft } = editor;
  const tokenCard = (token) => {
    const { id } = token;
    const remove = () => {
      const kept = draft.form.values["rules.kept_tokens"];
      if (kept.includes(id)) draft.set("rules.kept_tokens", kept.filter((each) => each !== id));
      draft.edit({ do: "remove", key: `tokens.${id}` }, { do: "remove", key: `token_effects.${id}` });
    };
    const count = fieldRow(editor, schemaField(editor, "tokens.*"), { id, label: "How many", help: "" });
    const effects = fieldRow(editor, schemaField(editor, "token_effects.*"), { id, help: "" });
    return card(editor, "token_effects", token, { remove: !token.inherited && remove }, count, effects);
  };
  const edits = (name) => [{ do: "add", key: "token_effects", name, value: [] }, { do: "set", key: `tokens.${name.trim().split(/\s+/).join("_")}`, value: 1 }];
  return [
    h("p.aside", "A fish that steps on a surprise space draws one of these."),
    h("div.pile-cards", draft.names("token_effects").toSorted((one, other) => other.inherited - one.inherited).map(tokenCard)),
    addButton(editor, "token_effects", "Such as: shark", edits),
  ];
}

export function houseRulesForm(editor) {
  const { draft, schema } = editor;
  const fields = fieldsOf(editor, "house_rules");
  const conditions = fields.filter(({ key }) => key.startsWith(CONDITION));
  const ruleCard = (rule) => {
    const { id } = rule;
    const keyOf = (field) => field.key.replace("*", id);
    const isSet = (field) => draft.value(keyOf(field)) !== null;
    const drop = (field) => button("Remove", () => draft.set(keyOf(field), null), { class: "small plain", "aria-label": `Remove the condition ${field.label}` });
    const when = draft.value(`house_rules.${id}.when`);
    const partsOf = (field) => field.key.slice(CONDITION.length).split(".");
    const canAdd = (field) => !isSet(field) && schema.moments[partsOf(field)[0]].includes(when) && firstValue(field, editor) !== undefined;
    const unset = conditions.filter(canAdd).map((field) => [field.key, partsOf(field).length > 1 ? `${field.label}. ${field.help}` : field.help]);
    const add = (key) => {
      draft.set(keyOf({ key }), firstValue(schemaField(editor, key), editor));
      const bounds = ["at_least", "at_most"].map((bound) => `house_rules.${id}.if.count.${bound}`);
      if (partsOf({ key })[0] === "count" && bounds.every((bound) => draft.value(bound) === null)) draft.set(bounds[0], 1);
    };
    const isIdle = (field) => field.key.endsWith(".cost") && when !== "action" && !draft.isOwn(keyOf(field));
    const menu = h("div.more", select([["", "Add a condition…"], ...unset], "", add, { "aria-label": "Add a condition" }));
    const rows = fields.map((field) => {
      if (!conditions.includes(field)) return !isIdle(field) && fieldRow(editor, field, { id });
      return [isSet(field) && fieldRow(editor, field, { id, extra: drop(field) }), field === conditions.at(-1) && menu];
    });
    return card(editor, "house_rules", rule, { remove: () => draft.edit({ do: "remove", key: `house_rules.${id}` }) }, rows);
  };
  const value = { when: firstValue(schemaField(editor, "house_rules.*.when"), editor), do: [] };
  return [
    draft.names("house_rules").map(ruleCard),
    !draft.names("house_rules").length && empty("No house rules yet", h("p", "A house rule says when it is judged, what must hold, and what then happens. For instance: a player who is behind gets one more step.")),
    addButton(editor, "house_rules", "Such as: second wind", (name) => [{ do: "add", key: "house_rules", name, value }]),
  ];
}

export function botsForm(editor) {
  const { draft } = editor;
  const botCard = (bot) => {
    const [weights, others] = [true, false].map((wanted) => fieldsOf(editor, "bots").filter(({ key }) => key.includes(".weights.") === wanted));
    const rows = (fields) => fields.map((field) => fieldRow(editor, field, { id: bot.id }));
    const remove = !bot.inherited && (() => draft.edit({ do: "remove", key: `bots.${bot.id}` }));
    return card(editor, "bots", bot, { remove }, rows(others), h("details", h("summary", "What it values"), rows(weights)));
  };
  const value = { kind: schemaField(editor, "bots.*.kind").default };
  return [draft.names("bots").map(botCard), addButton(editor, "bots", "Such as: careless", (name) => [{ do: "add", key: "bots", name, value }])];
}
