// The editor's screen: the forms on one side; the estimate, the changes and the YAML on the other.
import { chain } from "../shared/chain.js";
import { button, drawn, h, show, useArt } from "../shared/dom.js";
import { askName, attempt, counted, dialog, go, link, mistake, toast } from "../shared/feedback.js";
import { get, post } from "../shared/server.js";
import { newVariant, rememberVariant, variantChoices, variantMenu, variantWords } from "../shared/variant_menu.js";
import { takeStep } from "../studies/study_form.js";
import { boardForm } from "./board_form.js";
import { allKept, Draft } from "./draft.js";
import { Estimates } from "./estimate.js";
import { fieldRow, mistakesAt, plainFields, schemaField } from "./fields.js";
import { botsForm, houseRulesForm, marksForm, spacesForm, tokensForm } from "./inventions.js";

// The schema's sections on each tab. Any other section goes under Rules.
const TABS = {
  Board: ["board"],
  Spaces: ["spaces"],
  Tokens: ["tokens", "token_effects"],
  Fish: ["fish", "sizes"],
  Marks: ["marks"],
  Rules: ["win", "turn", "rules"],
  "House rules": ["house_rules"],
  Bots: ["run", "bots"],
  About: ["name", "description", "extends", "modules"],
};
const FORMS = { spaces: spacesForm, tokens: tokensForm, marks: marksForm, house_rules: houseRulesForm, bots: botsForm };
const tabOf = (key) => Object.keys(TABS).find((tab) => TABS[tab].includes(key.split(".")[0]));

export async function editorScreen(root, query, signal) {
  const ref = query.get("ref") ?? "";
  await allKept();
  const [opened, schema, variants] = await Promise.all([get("editor/open", { ref }), get("editor/schema"), variantChoices()]);
  const render = () => {
    if (signal.aborted) return;
    useArt((editor.draft.lastGame ?? schema).art);
    editor.estimates.follow();
    show(root, toolbar(editor), warnings(draft), h("div.editor", forms(editor), sidebar(editor)));
    showText(root.querySelector(".yaml"), draft.text);
  };
  const update = (news) => {
    Object.assign(editor, news);
    render();
  };
  const onNews = (news) => {
    if (signal.aborted) return;
    history.replaceState(null, "", link("edit", { ref: draft.ref }));
    if (!news) return;
    if (root.querySelector(".forms :focus")) document.activeElement.blur(); // or that field would keep its old value
    toast(news);
  };
  const draft = Draft.of(opened, { onChange: render, onNews, signal });
  const editor = { draft, schema, variants, render, update, tab: "Board", apart: new Set(), estimates: new Estimates(draft, render, signal) };
  rememberVariant(ref);
  render();
  const onKey = (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || draft.isBuiltin) return;
    event.preventDefault();
    attempt(save)(draft);
  };
  addEventListener("keydown", onKey, { signal });
}

// A box that has the focus is left alone by `show`, but what is typed there next must go into the latest text.
function showText(box, text) {
  const old = box.value;
  if (old === text) return;
  const moved = (place) => (text.startsWith(old.slice(0, place)) ? place : Math.max(0, text.length - (old.length - place)));
  const [start, end] = [box.selectionStart, box.selectionEnd].map(moved);
  box.value = text;
  box.setSelectionRange(start, end);
}

// Whether the file now holds the draft.
async function save(draft) {
  await draft.settled();
  const conflict = draft.isChanged && (await draft.save());
  if (conflict) dialog("The file has changed", h("p", conflict), waysOut(draft));
  return !conflict;
}

function waysOut(draft) {
  const asCopy = async (name) => {
    await draft.settled();
    const made = await post("variants/copy", { ref: draft.ref, name, text: draft.text });
    await draft.drop();
    go("edit", made);
  };
  return {
    "Save mine as a copy": async () => askName({ title: "Save as a copy", words: "Save", name: `${draft.lastGame?.name ?? "My"} copy` }, asCopy),
    "Drop my changes": () => draft.drop().then(() => draft.gone && go("variants")),
  };
}

function warnings(draft) {
  const choices = Object.entries(waysOut(draft)).map(([words, action]) => button(words, attempt(action), { class: "small" }));
  const what = draft.gone ?? "was changed by another program, and that change is not shown here";
  const broken = draft.dependents.filter((each) => each.mistake);
  return h(
    "div.warnings",
    { role: "status" },
    draft.isAtOdds && h("div.obstacle", h("p", `${draft.ref} ${what}.`), h("div.actions", choices)),
    draft.trouble && h("p.obstacle", `Your latest changes are only in this tab. ${draft.trouble}`),
    broken.map(({ ref, name, mistake: cause }) => mistake(["This would break ", h("a", { href: link("edit", { ref }) }, name), `, so it cannot be saved. Its mistake would be at ${cause}`])),
  );
}

function stateOf(draft) {
  if (draft.isBuiltin) return "Built in: to change it, make a variant.";
  return draft.isChanged || draft.isAtOdds ? "Not saved" : "Saved";
}

function dependentsPanel({ dependents }) {
  const row = ({ ref, name, is_changed, mistake: cause }) => {
    const effect = cause ? h("b.bad", "would break") : is_changed && h("span.unsaved", "changes too when you save");
    return h("li", h("a", { href: link("edit", { ref }) }, name), effect && [" ", effect]);
  };
  return dependents.length > 0 && h("section.dependents", h("h2", "Variants that build on this one"), h("ul.rules", dependents.map(row)));
}

function toolbar({ draft, estimates }) {
  const { ref, problems } = draft;
  const disabled = problems.length > 0 || draft.dependents.some((each) => each.mistake);
  const reached = draft.dependents.filter((each) => each.is_changed && !each.mistake).map((each) => each.name);
  const saveAndGo = (screen, query) => attempt(async () => (await save(draft)) && go(screen, { ...query, ref }));
  const state = stateOf(draft);
  const glance = estimates.own?.score && `roughly ${estimates.own.score} for first, ${estimates.own.length} turns`;
  return h(
    "div.toolbar",
    h(
      "div.title",
      h("h1", draft.lastGame?.name ?? ref),
      h(
        "p.note",
        h("span.state", { class: state === "Not saved" && "unsaved" }, state),
        problems.length > 0 && h("b.bad", ` · ${counted(problems.length, "mistake")}`),
        reached.length > 0 && h("span.reach", ` · also changes ${reached.length > 2 ? counted(reached.length, "variant") : reached.join(" and ")}`),
        glance && h("span.glance", ` · ${glance}`),
      ),
    ),
    h(
      "div.actions",
      !draft.isBuiltin && [
        button("Undo", () => draft.undo(), { disabled: !draft.canUndo, class: "plain" }),
        button("Save", attempt(() => save(draft)), { disabled: disabled || !draft.isChanged }),
      ],
      button("Print", saveAndGo("kit"), { disabled }),
      button("Play", saveAndGo("play"), { disabled }),
      button("Test it", attempt(async () => (await save(draft)) && takeStep("test", { ref })), { disabled, class: !draft.isBuiltin && "primary" }),
      draft.isBuiltin && button("Make a variant", attempt(() => newVariant(ref)), { class: "primary" }),
    ),
  );
}

function forms(editor) {
  const { draft } = editor;
  const tab = (name) => {
    const isWrong = draft.problems.some(({ key }) => tabOf(key) === name);
    const isChanged = name !== "About" && draft.form?.own.some((key) => tabOf(key) === name);
    const attributes = { type: "button", "aria-pressed": name === editor.tab, class: isWrong ? "wrong" : isChanged && "own" };
    return h("button", { ...attributes, onclick: () => editor.update({ tab: name }) }, name);
  };
  return h(
    "div.forms",
    h("div.tabs", { role: "group", "aria-label": "Parts of the game" }, Object.keys(TABS).map(tab)),
    !draft.hasForm && h("p.obstacle", "The forms cannot read the YAML as it stands. Mend it there, or press Undo."),
    draft.form && h("fieldset", { disabled: draft.isBuiltin || !draft.hasForm, "data-key": editor.tab }, content(editor)),
  );
}

function content(editor) {
  const { schema, tab } = editor;
  if (tab === "Board") return boardForm(editor);
  if (tab === "About") return aboutForm(editor);
  const strays = tab === "Rules" ? Object.keys(schema.sections).filter((section) => !tabOf(section)) : [];
  const sections = [...TABS[tab], ...strays].filter((section) => section !== "token_effects");
  return sections.map((section) => [h("h2", schema.sections[section]), section !== "spaces" && plainFields(editor, section), FORMS[section]?.(editor)]);
}

function aboutForm(editor) {
  const { draft, variants } = editor;
  const { label } = schemaField(editor, "extends");
  const others = variants.filter(({ ref }) => ref !== draft.ref && !draft.dependents.some((each) => each.ref === ref));
  const menu = variantMenu(others, draft.parent ?? "nothing", (parent) => draft.edit({ do: "extend", parent }), { "aria-label": label });
  return [
    h("h2", "About this variant"),
    ["name", "description"].map((key) => fieldRow(editor, schemaField(editor, key))),
    h("div.field", h("div.label", h("b", label), h("span.note", "Whatever you do not change is as in this game.")), h("div.control", menu), mistakesAt(draft, "extends")),
    modulesField(editor, others),
    draft.game && [h("h2", "All the rules"), drawn("div.rulebook", draft.game.rules)],
  ];
}

function modulesField({ draft, variants }, others) {
  const options = variants.filter((each) => each.ref !== "base" && (others.includes(each) || draft.modules.includes(each.ref))).map((each) => [each.ref, variantWords(each, variants)]);
  const change = (refs) => {
    if (refs.length > draft.modules.length) draft.edit({ do: "add_module", module: refs.at(-1) });
    else draft.edit({ do: "remove_module", place: draft.modules.findIndex((ref, place) => ref !== refs[place]) });
  };
  const control = chain(options, draft.modules, change, { label: "Modules", invitation: "Add a module…", repeats: false });
  const note = h("span.note", "Other variants whose own changes are added to this one.");
  return h("div.field", h("div.label", h("b", "Modules"), note), h("div.control", control), mistakesAt(draft, "modules"));
}

function sidebar(editor) {
  const { draft } = editor;
  const { game, problems } = draft;
  const yaml = h("textarea.yaml", {
    value: draft.text,
    rows: Math.min(Math.max(draft.text.split("\n").length + 1, 8), 30),
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    readonly: draft.isBuiltin,
    "aria-label": "YAML",
    oninput: ({ target }) => draft.type(target.value),
    onfocus: () => draft.hurry(),
    onblur: () => draft.hurry(),
  });
  return h(
    "aside.sidebar",
    editor.estimates.panel(),
    game?.parent_name && h(
      "section.changes",
      h("h2", `Changes from ${game.parent_name}`),
      draft.modules.length > 0 && h("p.note", "With the modules: ", draft.modules.map((ref, place) => [place > 0 && ", ", h("a", { href: link("edit", { ref }) }, ref)])),
      game.changes.length ? h("ul.rules", game.changes.map((change) => h("li", change))) : h("p.aside", "None yet."),
      game.notes.map((note) => h("p.obstacle", note)),
    ),
    dependentsPanel(draft),
    problems.length > 0 && h("section.problems", h("h2", counted(problems.length, "mistake")), problems.map((each) => problem(editor, each))),
    h("section.source", h("h2", "YAML ", h("span.note", draft.ref)), yaml),
  );
}

function problem(editor, { key, line, text }) {
  const showLine = () => {
    const yaml = document.querySelector(".yaml");
    const lines = yaml.value.split("\n");
    const start = lines.slice(0, line - 1).join("\n").length + (line > 1);
    if (tabOf(key)) editor.update({ tab: tabOf(key) });
    yaml.focus();
    yaml.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  };
  return mistake([line && [button(`Line ${line}`, showLine, { class: "small" }), " "], key && line && h("code", `${key}: `), text]);
}
