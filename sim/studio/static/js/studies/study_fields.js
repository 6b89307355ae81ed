// One control for each kind of field that a study's request has. `form` holds the values and the menus.
// Values are as the request takes them, so an assignment is the text NAME=VALUE.
import { chain } from "../shared/chain.js";
import { button, checkbox, h, select } from "../shared/dom.js";
import { attempt, toast } from "../shared/feedback.js";
import { upload } from "../shared/server.js";
import { variantMenu, variantWords } from "../shared/variant_menu.js";

const typed = (value, change, attributes) => h("input", { type: "text", value: value ?? "", autocomplete: "off", oninput: ({ target }) => change(target.value), ...attributes });
const parts = (assignment) => assignment.split(/=(.*)/s, 2);
const assigned = (rows, name) => rows.map(parts).find(([each]) => each === name)?.[1];
const toggled = (items, item, isOn) => (isOn ? [...items, item] : items.filter((each) => each !== item));

// With no text, the row goes.
const withRow = (rows, name, text) => [...rows.filter((row) => parts(row)[0] !== name), ...(text ? [`${name}=${text}`] : [])];

function configs(field, value, change, { variants }) {
  if (!field.many) return variantMenu(variants, value, (ref) => change(ref), { "aria-label": field.label });
  const options = variants.map((each) => [each.ref, variantWords(each, variants)]);
  return chain(options, value, change, { label: field.label, invitation: "Add a variant…", repeats: false });
}

function names(field, value, change, { menus }) {
  const choose = (chosen) => change(chosen.length || field.default ? chosen : null);
  return chain(menus[field.menu], value ?? field.default, choose, { label: field.label, invitation: "Add…", repeats: false });
}

function seats(_, value, change, { menus }) {
  const pair = value && [value[0], value.at(-1)];
  const seat = (words, place) => {
    const choose = (name) => change(name ? (pair ?? [name, name]).with(place, name) : null);
    return h("span.seat", h("span.note", words), select([["", "As usual"], ...menus.bots], pair?.[place] ?? "", choose, { "aria-label": `Bot of the ${words}` }));
  };
  const characters = menus.bots.filter(([name]) => pair?.includes(name)).map(([name, , about]) => h("span.note.whole", `${name}: ${about}`));
  return [["first player", "second player"].map(seat), characters];
}

// A row for each name that was added from the field's menu. `control` makes what follows the name.
function rowsOf(field, rows, change, menus, control, firstText = "") {
  const options = menus[field.menu];
  const row = ([name, text], place) => {
    const option = options.find(([each]) => each === name) ?? [name, name, ""];
    const remove = button("×", () => change(rows.toSpliced(place, 1)), { class: "plain", "aria-label": `Remove ${option[1]}` });
    const put = (next) => change(rows.with(place, `${name}=${next}`));
    return h("span.assignment", { "data-key": `${place} ${name}` }, h("b", option[1]), remove, h("span.values", control(text, put, option)), h("span.note", option[2]));
  };
  const add = (name, menu) => {
    change([...rows, `${name}=${firstText}`]);
    menu.parentNode.querySelector(".assignment:last-of-type input")?.focus();
  };
  const free = options.filter(([name]) => assigned(rows, name) === undefined);
  return [rows.map(parts).map(row), select([["", "Add…"], ...free], "", add, { "aria-label": `${field.label}: add` })];
}

function settings(field, rows, change, { menus }) {
  const takesSeveral = field.name === "vary";
  return rowsOf(field, rows, change, menus, (text, put, [, label, , choices = []]) => {
    if (!choices.length) return typed(text, put, { placeholder: takesSeveral ? "Such as 3..6, or 2,4" : "New value", "aria-label": label });
    const words = (choice) => ({ true: "yes", false: "no" })[choice] ?? choice.replaceAll("_", " ");
    if (!takesSeveral) return select([["", "Choose…"], ...choices.map((each) => [each, words(each)])], text, (next) => put(next), { "aria-label": label });
    const chosen = text.split(",").filter(Boolean);
    return choices.map((each) => checkbox(words(each), chosen.includes(each), (isOn) => put(toggled(chosen, each, isOn).join())));
  });
}

// LOW..HIGH as two boxes. A rate is typed as a percentage.
function range(text, put, label, isRate) {
  const [low, high = low] = text.split("..");
  const shown = (end) => (!isRate || !end || end.endsWith("%") ? end.replace(/%$/, "") : String(Number((100 * end).toPrecision(12))));
  const box = (words, place) => {
    const write = (end) => (isRate && end.trim() ? `${end.replace("%", "").trim()}%` : end.trim());
    const change = (end) => put([low, high].with(place, write(end)).join(".."));
    return h("label.end", words, typed(shown([low, high][place]), change, { inputmode: "decimal", "aria-label": `${label}: ${words}` }), isRate && "%");
  };
  return ["from", "to"].map(box);
}

function goals(field, rows, change, { menus, wishes }) {
  const isChosen = (wish) => wish.goals.join() === rows.join();
  const goal = (text, put, [, label, , isRate]) => {
    const way = ["more", "less"].includes(text) ? text : "..";
    const ways = [["..", "Within a range"], ["more", "As high as can be"], ["less", "As low as can be"]];
    return [select(ways, way, (next) => put(next), { "aria-label": label }), way === ".." && range(text, put, label, isRate)];
  };
  return [
    h("span.wishes", wishes.map((wish) => button(wish.words, () => change(wish.goals), { "aria-pressed": isChosen(wish) }))),
    h("details.whole", { open: !wishes.some(isChosen) }, h("summary", "Set the goals yourself"), h("div.control", rowsOf(field, rows, change, menus, goal, ".."))),
  ];
}

function bounds(field, rows, change, { menus }) {
  const row = ([name, label, hint]) => {
    const put = (text) => change(withRow(rows, name, text !== ".." && text));
    return h("span.assignment.bound", { "data-key": name }, h("b", label), h("span.values", range(assigned(rows, name) ?? "..", put, label)), h("span.note", hint));
  };
  return h("details.whole", { open: rows.length > 0 }, h("summary", "Set limits"), h("div.control", menus[field.menu].map(row)));
}

function sheet(field, value, change, form) {
  const send = attempt(async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (!file) return;
    if (file.size > form.most_bytes) return toast(`${file.name} is past the limit of ${form.most_bytes / 1e6} MB.`, { isMistake: true });
    const { ref } = await upload("sheets", file);
    form.sheets = [...new Set([...form.sheets, ref])];
    change(ref);
  });
  const options = [["", form.sheets.length ? "Choose a sheet…" : "No sheet in the folder yet"], ...form.sheets.map((ref) => [ref, ref])];
  return [
    select(options, value ?? "", (ref) => change(ref), { "aria-label": field.label }),
    h("label.button", "Upload a sheet", h("input.unseen", { type: "file", accept: form.sheet_types.join(), onchange: send })),
    h("a.note", { href: "api/sheets/template", download: "playtests.xlsx" }, "Download an empty sheet"),
  ];
}

function worksheets(_, value, change, { outline }) {
  const chosen = value ?? [];
  return outline?.worksheets.length > 1 && outline.worksheets.map((name) => checkbox(name, chosen.includes(name), (isOn) => change(toggled(chosen, name, isOn))));
}

function columns(field, rows, change, { menus, outline }) {
  const row = ([name, label, hint]) => {
    const found = outline.matched[name];
    const others = outline.headings.filter((heading) => heading !== found).map((heading) => [heading, heading]);
    const options = [["", found ?? "Not in the sheet"], ...others, ...(found ? [["none", "Leave it out"]] : [])];
    const menu = select(options, assigned(rows, name) ?? "", (heading) => change(withRow(rows, name, heading)), { "aria-label": label });
    return h("label.column", { "data-key": name, title: hint }, h("span", label), menu);
  };
  return outline?.headings.length > 0 && menus[field.menu].map(row);
}

function text(field, value, change) {
  return typed(value, change, { "aria-label": field.label, class: "short", placeholder: field.default ?? (["games", "seed"].includes(field.name) && "usual") });
}

const CONTROLS = {
  config: configs,
  names,
  seats,
  assignment: settings,
  goals,
  bounds,
  path: sheet,
  worksheets,
  columns,
  switch: (field, value, change) => checkbox(value ? "Yes" : "No", Boolean(value), change, { role: "switch", "aria-label": field.label }),
};

// A field with nothing to choose from is left out.
export function studyField(field, form) {
  const change = (value) => form.change(field, value);
  const isEmpty = field.kind === "names" && !form.menus[field.menu].length;
  const control = !isEmpty && (CONTROLS[field.control ?? field.kind] ?? text)(field, form.values[field.name], change, form);
  return control && h("div.field", { "data-key": field.name }, h("div.label", h("b", field.label), h("span.note", field.help)), h("div.control", control));
}

// The label of a row that was added and still lacks its value, if there is one.
export function unfinishedRow(field, value, menus) {
  const [name] = (field.kind === "assignment" && value.map(parts).find(([, given]) => ["", ".."].includes(given))) || [];
  return name && (menus[field.menu].find(([each]) => each === name)?.[1] ?? name);
}

// A field that was left empty is not sent.
export const sentValue = (value) => (value === null || (typeof value === "string" && !value.trim()) ? undefined : value);
