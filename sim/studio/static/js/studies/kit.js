// The print-and-play kit.
import { debounced, h, show } from "../shared/dom.js";
import { counted, foldedCommand, heading, newTab, reason, remember, waiting } from "../shared/feedback.js";
import { get } from "../shared/server.js";
import { usualVariant, variantChoices } from "../shared/variant_menu.js";
import { studyField } from "./study_fields.js";

export const KIT = {
  question: "How does it play at a real table?",
  about: "Makes a prototype to print: the rules, tiles, tokens and fish, and a sheet for recording games.",
};
const FIELDS = [
  { name: "of", kind: "config", label: "Variant" },
  { name: "changes_only", kind: "switch", label: "Changes only", help: "Just what an owner of the box lacks." },
  { name: "space", kind: "share", label: "Side of a space", help: "In millimetres." },
];

export async function kitScreen(root, query, signal) {
  const variants = await variantChoices();
  const values = { of: query.get("ref") ?? usualVariant(variants), changes_only: query.get("changes_only") ?? "", space: query.get("space") ?? "" };
  let version = 0;

  async function refresh() {
    const asked = version;
    const kit = await get("kit", values).catch((error) => ({ trouble: reason(error) }));
    if (asked === version && !signal.aborted) render(kit);
  }
  const refreshSoon = debounced(refresh, 300);

  function change({ name }, value) {
    values[name] = value || "";
    remember("kit", { ref: values.of, changes_only: values.changes_only, space: values.space });
    version += 1;
    render();
    refreshSoon();
  }

  function render(kit) {
    const fields = FIELDS.map((field) => studyField(field, { variants, values, change }));
    show(
      root,
      h("a.back", { href: "#/studies" }, "All questions"),
      heading(KIT.question, KIT.about),
      h("div.asking", h("div", fields), h("aside.launch", kit ? outcome(kit) : waiting("Laying out the pages."))),
    );
  }
  render();
  refresh();
}

function outcome({ trouble, pages, contents, address, command_line }) {
  if (trouble) return h("p.obstacle", { role: "alert" }, trouble);
  return [
    h("p.forecast", h("b", counted(pages, "page")), h("span.aside", "For A4 or Letter. Print at 100%.")),
    h("ul.rules", contents.map((part) => h("li", part))),
    newTab("Open the kit", address, "primary"),
    foldedCommand(command_line),
  ];
}
