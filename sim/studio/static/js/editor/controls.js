// One control for each type of setting. Each takes the schema's field, the value, what to do with a new one, and more.
import { chain } from "../shared/chain.js";
import { button, checkbox, h, select } from "../shared/dom.js";
import { effectList } from "./effect_list.js";

const TURNS = [0, 90, 180, 270];
const asList = (value) => (Array.isArray(value) ? value : []);
const sentence = (words) => words[0].toUpperCase() + words.slice(1);
export const placedText = ([tile, turn]) => (turn ? `${tile}@${turn}` : tile);

function typed(field, value, change, { label }, attributes) {
  const oninput = ({ target }) => change(target.value.trim() === "" && field.nullable ? null : target.value.trim());
  const placeholder = field.nullable ? "none" : field.default === null && "usual";
  return h("input", { type: "text", value: value ?? "", oninput, "aria-label": label, autocomplete: "off", placeholder, ...attributes });
}

function whole(field, value, change, about) {
  const step = (by, sign, words) => {
    const next = value === null ? field.low : Number(value) + by;
    const isPossible = next >= field.low && next <= field.high && !(value === null && by < 0);
    const canEmpty = field.nullable && value !== null && next < field.low;
    const attributes = { "aria-label": `${about.label}: ${words}`, disabled: !isPossible && !canEmpty, tabindex: -1 };
    return button(sign, () => change(canEmpty ? null : next), attributes);
  };
  return h("span.stepper", step(-1, "−", "less"), typed(field, value, change, about, { inputmode: "numeric" }), step(1, "+", "more"));
}

function menu(options, value, change, { label }) {
  const all = options.some(([each]) => each === value) ? options : [[value ?? "", value ?? "Choose…"], ...options];
  return select(all, value ?? "", (chosen) => change(chosen), { "aria-label": label });
}

function ticks(options, value, change, { label }) {
  const toggle = (item) => (isOn) => change(options.map(([each]) => each).filter((each) => (each === item ? isOn : asList(value).includes(each))));
  return h("span.ticks", { role: "group", "aria-label": label }, options.map(([item, words]) => checkbox(words, asList(value).includes(item), toggle(item))));
}

const choices = (field) => Object.entries(field.choices).map(([name, words]) => [name, sentence(words)]);
const named = (draft, section) => draft.names(section).map(({ id, name }) => [id, name]);

const CONTROLS = {
  whole,
  number: (field, ...rest) => typed(field, ...rest, { inputmode: "decimal", class: "short" }),
  letter: (field, value, change, about) => {
    // A new letter takes the old one's place. None is no change, since the tiles would lose the space meanwhile.
    const oninput = ({ target, data }) => {
      target.value = [...(data ?? target.value).trim()].at(-1) ?? "";
      if (target.value) change(target.value);
    };
    return typed(field, value, change, about, { class: "short", placeholder: false, oninput, onblur: () => about.draft.onChange() });
  },
  text: (field, value, change, about) => {
    if (field.key !== "description") return typed(field, value, change, about, { placeholder: false });
    return h("textarea", { rows: 3, value: value ?? "", oninput: ({ target }) => change(target.value.trim()), "aria-label": about.label });
  },
  switch: (_, value, change, { label }) => {
    const isOn = String(value) === "true"; // in a list that was refused, it is text
    return checkbox(isOn ? "Yes" : "No", isOn, change, { role: "switch", "aria-label": label });
  },
  choice: (field, ...rest) => menu(field.key.startsWith("bots.") ? Object.keys(field.choices).map((name) => [name, name]) : choices(field), ...rest),
  effects: (field, value, change, about) => {
    const argument = (key, given, put, label) => control(field.arguments[key], given, put, { ...about, label });
    return effectList({ ...field, options: choices(field) }, asList(value), change, { label: about.label, argument, first: (key) => firstValue(field.arguments[key], about) });
  },
  faces: (field, value, ...rest) => ticks(choices(field), asList(value).map(String), ...rest),
  mark: (_, value, change, about) => menu(about.draft.names("marks").map(({ name }) => [name, name]), value, change, about),
  sizes: (field, value, change, { label }) => (field.in_order ? chain : ticks)(choices(field), value, change, { label, invitation: "Add a size…" }),
  turns: (_, ...rest) => ticks(TURNS.map((turn) => [turn, `${turn}°`]), ...rest),
  names: (field, value, change, about) => {
    const section = { tile: "board.tiles", token: "token_effects" }[field.of];
    if (section) return ticks(named(about.draft, section), value, change, about);
    return typed(field, Array.isArray(value) ? value.join(", ") : value, change, about, { placeholder: "With commas between" });
  },
  tiles: (_, value, change, about) => {
    const texts = asList(value).map((each) => (Array.isArray(each) ? placedText(each) : each));
    return chain(named(about.draft, "board.tiles"), texts, change, { label: about.label, invitation: "Add a tile…" });
  },
  kind: (_, value, change, about) => {
    const invented = about.draft.names("spaces").map(({ name }) => name);
    return menu([...about.schema.kinds, ...invented].map((kind) => [kind, kind]), value, change, about);
  },
  bot: (_, value, change, about) => {
    const builtin = Object.keys(about.schema.fields.find(({ key }) => key === "bots.*.kind").choices);
    return menu([...builtin, ...about.draft.names("bots").map(({ name }) => name)].map((name) => [name, name]), value, change, about);
  },
};

// A type that has no control of its own is typed in, as in the file.
export const control = (field, ...rest) => (CONTROLS[field.type] ?? typed)(field, ...rest);

// What a condition or an argument that was just added starts with.
export function firstValue(field, { schema, draft }) {
  const choice = Object.keys(field.choices ?? {})[0];
  return { whole: Math.max(field.low, 1), switch: true, choice, sizes: [choice], faces: [6], kind: schema.kinds[0], mark: draft.names("marks")[0]?.name }[field.type];
}
