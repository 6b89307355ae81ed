// The editor's screen: the forms on one side; the estimate, the changes and the YAML on the other.
import { button, drawn, h, show, useArt } from "../shared/dom.js";
import { askName, attempt, counted, dialog, go, mistake } from "../shared/feedback.js";
import { get, post } from "../shared/server.js";
import { newVariant, rememberVariant, variantChoices, variantMenu } from "../shared/variant_menu.js";
import { takeStep } from "../studies/study_form.js";
import { boardForm } from "./board_form.js";
import { Draft } from "./draft.js";
import { Estimates } from "./estimate.js";
import { fieldRow, mistakesAt, plainFields, schemaField } from "./fields.js";
import { botsForm, houseRulesForm, spacesForm, tokensForm } from "./inventions.js";

// The schema's sections on each tab. Any other section goes under Rules.
const TABS = {
  Board: ["board"],
  Spaces: ["spaces"],
  Tokens: ["tokens", "token_effects"],
  Fish: ["fish", "sizes"],
  Rules: ["win", "turn", "rules"],
  "House rules": ["house_rules"],
  Bots: ["run", "bots"],
  About: ["name", "description", "extends"],
};
const FORMS = { spaces: spacesForm, tokens: tokensForm, house_rules: houseRulesForm, bots: botsForm };
const tabOf = (key) => Object.keys(TABS).find((tab) => TABS[tab].includes(key.split(".")[0]));

export async function editorScreen(root, query, signal) {
  const ref = query.get("ref") ?? "";
  const [opened, schema, variants] = await Promise.all([get("editor/open", { ref }), get("editor/schema"), variantChoices()]);
  const render = () => {
    if (signal.aborted) return;
    useArt((editor.draft.lastGame ?? schema).art);
    editor.estimates.follow();
    show(root, toolbar(editor), h("div.editor", forms(editor), sidebar(editor)));
  };
  const update = (news) => {
    Object.assign(editor, news);
    render();
  };
  const draft = new Draft(ref, opened, render);
  const editor = { draft, schema, variants, render, update, tab: "Board", apart: new Set(), estimates: new Estimates(draft, render, signal) };
  rememberVariant(ref);
  render();
  addEventListener("beforeunload", (event) => draft.isChanged && event.preventDefault(), { signal });
  const onKey = (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || draft.isBuiltin) return;
    event.preventDefault();
    attempt(save)(draft);
  };
  addEventListener("keydown", onKey, { signal });
}

// Whether the file now holds the draft.
async function save(draft) {
  await draft.settled();
  const conflict = draft.isChanged && (await draft.save());
  if (!conflict) return true;
  const asCopy = async (name) => {
    const made = await post("variants/copy", { ref: draft.ref, name, text: draft.text });
    draft.forget();
    go("edit", made);
  };
  dialog("The file has changed", h("p", conflict), {
    "Save mine as a copy": () => askName({ title: "Save as a copy", words: "Save", name: `${draft.game.name} copy` }, asCopy),
    "Drop my changes": () => {
      draft.forget();
      dispatchEvent(new HashChangeEvent("hashchange"));
    },
  });
  return false;
}

function toolbar({ draft, estimates }) {
  const { ref, problems } = draft;
  const disabled = problems.length > 0;
  const saveAndGo = (screen, query) => attempt(async () => (await save(draft)) && go(screen, { ...query, ref }));
  const state = draft.isBuiltin ? "Built in: to change it, make a variant." : draft.isChanged ? "Not saved" : "Saved";
  const glance = estimates.own?.score && `roughly ${estimates.own.score} for first, ${estimates.own.length} turns`;
  return h(
    "div.toolbar",
    h(
      "div.title",
      h("h1", draft.lastGame?.name ?? ref),
      h("p.note", h("span.state", { class: draft.isChanged && "unsaved" }, state), disabled && h("b.bad", ` · ${counted(problems.length, "mistake")}`), glance && h("span.glance", ` · ${glance}`)),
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
  return sections.map((section) => [h("h2", schema.sections[section]), plainFields(editor, section), FORMS[section]?.(editor)]);
}

function aboutForm(editor) {
  const { draft, variants } = editor;
  const { label } = schemaField(editor, "extends");
  const others = variants.filter(({ ref }) => ref !== draft.ref);
  const menu = variantMenu(others, draft.parent ?? "nothing", (parent) => draft.edit({ do: "extend", parent }), { "aria-label": label });
  return [
    h("h2", "About this variant"),
    ["name", "description"].map((key) => fieldRow(editor, schemaField(editor, key))),
    h("div.field", h("div.label", h("b", label), h("span.note", "Whatever you do not change is as in this game.")), h("div.control", menu), mistakesAt(draft, "extends")),
    draft.game && [h("h2", "All the rules"), drawn("div.rulebook", draft.game.rules)],
  ];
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
  });
  return h(
    "aside.sidebar",
    editor.estimates.panel(),
    game?.parent_name && h(
      "section.changes",
      h("h2", `Changes from ${game.parent_name}`),
      game.changes.length ? h("ul.rules", game.changes.map((change) => h("li", change))) : h("p.aside", "None yet."),
      game.notes.map((note) => h("p.obstacle", note)),
    ),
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
