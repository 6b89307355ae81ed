// One control for each kind of field that a study's request has. `form` holds the values and the menus.
import { chain } from "../shared/chain.js";
import { button, checkbox, h, select } from "../shared/dom.js";
import { attempt, toast } from "../shared/feedback.js";
import { upload } from "../shared/server.js";
import { variantMenu, variantWords } from "../shared/variant_menu.js";

const typed = (value, change, attributes) => h("input", { type: "text", value: value ?? "", autocomplete: "off", oninput: ({ target }) => change(target.value), ...attributes });

function configs(field, value, change, { variants }) {
  if (!field.many) return variantMenu(variants, value, (ref) => change(ref), { "aria-label": field.label });
  const options = variants.map((each) => [each.ref, variantWords(each, variants)]);
  return chain(options, value, change, { label: field.label, invitation: "Add a variant…", repeats: false });
}

function names(field, value, change, { menus }) {
  if (!field.flag.includes("bots")) return typed(value?.join(","), (text) => change(text ? text.split(",") : null), { "aria-label": field.label, placeholder: "With commas between" });
  if (field.shape !== "FIRST,SECOND") {
    const choose = (chosen) => change(chosen.length || field.default ? chosen : null);
    const options = menus.bots.map(([name]) => [name, name]);
    return chain(options, value ?? field.default, choose, { label: field.label, invitation: "Add a bot…", repeats: false });
  }
  const seat = (words, place) => {
    const choose = (name) => change(name ? (value ?? [name, name]).map((each, other) => (other === place ? name : each)) : null);
    const options = [["", "As usual"], ...menus.bots];
    return h("span.seat", h("span.note", words), select(options, value?.[place] ?? "", choose, { "aria-label": `Bot of the ${words}` }));
  };
  const characters = menus.bots.filter(([name]) => value?.includes(name)).map(([name, , about]) => h("span.note.whole", `${name}: ${about}`));
  return [["first player", "second player"].map(seat), characters];
}

// Rows of [name, text]. The field's shape, such as METRIC=LOW..HIGH, names the menu and says what the text is.
function assignments(field, rows, change, { menus }) {
  const [kind, shape] = field.shape.split("=");
  const options = menus[kind] ?? [];
  const example = { VALUES: "3..6, or a,b", VALUE: "New value", HEADING: "Your heading" }[shape] ?? "low..high";
  const row = ([name, text], place) => {
    const put = (next) => change(rows.flatMap((each, other) => (other === place ? next : [each])));
    const [, label, hint] = options.find(([each]) => each === name) ?? [name, name, ""];
    return h(
      "span.assignment",
      { "data-key": name },
      h("b", label),
      typed(text, (next) => put([[name, next]]), { placeholder: example, "aria-label": label }),
      button("×", () => put([]), { class: "plain", "aria-label": `Remove ${label}` }),
      h("span.note", hint),
    );
  };
  const add = (name, menu) => {
    change([...rows, [name, ""]]);
    menu.parentNode.querySelector(".assignment:last-of-type input").focus();
  };
  const free = options.filter(([name]) => !rows.some(([each]) => each === name));
  return [rows.map(row), select([["", "Add…"], ...free], "", add, { "aria-label": `${field.label}: add` })];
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

function text(field, value, change) {
  const attributes = { "aria-label": field.label, class: field.kind !== "text" && "short", placeholder: field.many ? "With commas between" : field.default ?? "usual" };
  return typed(value, change, attributes);
}

const CONTROLS = {
  config: configs,
  names,
  assignment: assignments,
  path: sheet,
  switch: (field, value, change) => checkbox(value ? "Yes" : "No", Boolean(value), change, { role: "switch", "aria-label": field.label }),
};

export function studyField(field, form) {
  const change = (value) => form.change(field, value);
  return h(
    "div.field",
    { "data-key": field.name },
    h("div.label", h("b", field.label), field.flag && h("code.note", field.flag), h("span.note", field.help)),
    h("div.control", (CONTROLS[field.kind] ?? text)(field, form.values[field.name], change, form)),
  );
}

// As the request takes it. A field that was left empty is not sent.
export function sentValue(field, value) {
  if (field.kind === "assignment") return value.map(([name, typedText]) => `${name}=${typedText}`);
  if (typeof value !== "string") return value ?? undefined;
  if (!value.trim()) return undefined;
  return field.many && field.kind === "text" ? value.split(",").map((each) => each.trim()) : value;
}
