// A setting's row: its label, its control, its help and its mistakes, all from the schema.
import { button, checkbox, h } from "../shared/dom.js";
import { askName, mistake } from "../shared/feedback.js";
import { control } from "./controls.js";

const SEATS = ["first", "second"];
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other) || String(one) === String(other);

export const mistakesAt = (draft, key) => draft.problemsAt(key).map(({ text }) => mistake(text));
export const schemaField = ({ schema }, key) => schema.fields.find((field) => field.key === key);

export function resetButton({ draft }, key, label) {
  const attributes = { class: "small plain reset", "aria-label": `Reset ${label}`, title: "Back to the parent's value" };
  return draft.isOwn(key) && !draft.isBuiltin && button("Reset", () => draft.edit({ do: "inherit", key }), attributes);
}

// `edits` makes the edits from the name that was typed.
export function addButton({ draft, schema }, section, hint, edits) {
  const title = `New ${schema.named[section]}`;
  const ask = () => askName({ title, words: "Add", hint }, async (name) => {
    await draft.editNow(...edits(name));
    const added = draft.names(section).find((each) => each.name === name.trim().split(/\s+/).join("_"));
    document.querySelector(`[data-key="${CSS.escape(`card ${section}.${added?.id}`)}"]`)?.scrollIntoView({ block: "center" });
  });
  return button(title, ask, { class: "add" });
}

// `id` stands for the * in the field's key.
export function fieldRow(editor, field, { id = "", label = field.label, help = field.help, extra } = {}) {
  const { draft, schema } = editor;
  const key = field.key.replace("*", id);
  const about = { draft, schema, label };
  const isLabel = !key.includes(".");
  const change = (value) => (value === "" && field.default === null && !field.required ? draft.edit({ do: "inherit", key }) : draft.set(key, value));
  const controls = field.per_seat ? seatControls(editor, field, about) : control(field, draft.value(key, field.default), change, about);
  const isNew = Object.entries(draft.form.names).some(([section, names]) => key.startsWith(`${section}.${id}`) && names.some((each) => each.id === id && !each.inherited));
  const isMarked = draft.isOwn(key) && !isLabel && !isNew;
  return h(
    "div.field",
    { "data-key": key, class: `${isMarked ? "own" : ""} ${draft.problemsAt(key).length ? "wrong" : ""}` },
    h("div.label", h("b", label), extra ?? (isMarked && resetButton(editor, key, label)), help && h("span.note", help)),
    h("div.control", controls),
    mistakesAt(draft, key),
  );
}

function seatControls({ draft, apart, render }, field, about) {
  const { key } = field;
  const values = SEATS.map((seat) => draft.form.refused[key] ?? draft.value(`${key}.${seat}`, field.default));
  const write = ([first, second]) => draft.set(key, same(first, second) ? first : { first, second }, { [`${key}.first`]: first, [`${key}.second`]: second });
  if (!same(...values)) apart.add(key);
  const toggle = (isApart) => {
    if (isApart) apart.add(key);
    else {
      apart.delete(key);
      write([values[0], values[0]]);
    }
    render();
  };
  const forSeat = (seat, place) => {
    const change = (value) => write(values.map((each, other) => (other === place ? value : each)));
    return h("span.seat", h("span.note", `${seat} player`), control(field, values[place], change, { ...about, label: `${about.label}, ${seat} player` }));
  };
  return [
    apart.has(key) ? SEATS.map(forSeat) : control(field, values[0], (value) => write([value, value]), about),
    h("span.apart", checkbox("By seat", apart.has(key), toggle, { "aria-label": `${about.label}: by seat` })),
  ];
}

// Every setting of a section that is not under a name of the designer's.
export function plainFields(editor, section, except = []) {
  const fields = editor.schema.fields.filter((field) => field.section === section && !field.key.includes("*") && !except.includes(field.key));
  return fields.map((field) => fieldRow(editor, field));
}
