// The first screen: the folder's configs and the built-ins.
import { allKept } from "./editor/draft.js";
import { button, drawn, h, show, useArt } from "./shared/dom.js";
import { askName, attempt, heading, link, moment, toast } from "./shared/feedback.js";
import { get, post } from "./shared/server.js";
import { newVariant } from "./shared/variant_menu.js";
import { studyLink, takeStep } from "./studies/study_form.js";

const MOST_CHANGES = 4;
const STEPS = [
  ["Draw", "Start from the boxed game. Paint its tiles, change the pile, or invent a rule."],
  ["Test", "Bots play it thousands of times, and a report says whether it is fair."],
  ["Play", "Try it yourself, against a bot or a friend, or print it for the table."],
];

export async function variantsScreen(root, _, signal) {
  async function refresh() {
    const { variants, deleted, wishes, art } = await get("variants");
    if (signal.aborted) return;
    useArt(art);
    const cards = (areBuiltin) => variants.filter((each) => each.is_builtin === areBuiltin).map((each) => card(each, refresh));
    const own = cards(false);
    const create = (words) => button(words, attempt(() => newVariant()), { class: "primary" });
    show(
      root,
      own.length ? [heading("Your variants", "", create("New variant")), h("div.cards", { "data-key": "own" }, own)] : welcome(create, wishes),
      deleted.length > 0 && deletedList(deleted, refresh),
      h("h2", "Built-in games"),
      h("p.aside", "Look at how they are made, test them, or start your own from one."),
      h("div.cards", cards(true)),
    );
  }
  await allKept();
  await refresh();
}

function welcome(create, wishes) {
  const wish = ({ words, goals }) => h("a.button", { href: studyLink("mixes", { config: "retail", goals }) }, words);
  return h(
    "section.welcome",
    h("h1", "Invent your own Little Big Fish"),
    h("ol", STEPS.map(([title, text]) => h("li", h("b", title), text))),
    create("Make your first variant"),
    h("div.wishing", h("p", "Or choose a wish, and the bots find the pile of tokens for it:"), h("div.wishes", wishes.map(wish))),
  );
}

function deletedList(deleted, refresh) {
  const row = ({ ticket, ref, when }) => {
    const back = button("Bring back", undelete(ticket, refresh), { class: "small", "aria-label": `Bring back ${ref}` });
    return h("li", { "data-key": ticket }, h("span", h("b", ref), " ", h("span.note", moment(when))), back);
  };
  return h("details.deleted", h("summary", `Deleted (${deleted.length})`), h("ul", deleted.map(row)));
}

function card(variant, refresh) {
  const { ref, name, mistakes } = variant;
  const editor = link("edit", { ref });
  const to = (words, href) => h("a.button.small", { href }, words);
  const small = (words, action) => button(words, attempt(async () => action(variant, refresh)), { class: "small plain" });
  return h(
    "article.variant",
    { "data-key": ref, "aria-label": name },
    h("a.picture", { href: editor, tabindex: -1, "aria-hidden": true }, mistakes ? h("span.broken", "!") : drawn("div", variant.picture)),
    h(
      "div.about",
      h("h3", h("a", { href: editor }, name)),
      h("p.note", [variant.parent && `From ${variant.parent}`, !variant.is_builtin && ref !== name && ref].filter(Boolean).join(" · ")),
      variant.has_draft && h("p.note", h("a.unsaved", { href: editor }, "Has changes that are not saved")),
      h("p.idea", variant.description),
    ),
    differences(variant),
    mistakes ? h("p.mistake", mistakes) : lastVerdict(variant),
    h(
      "div.actions",
      variant.is_builtin ? button("Make a variant", attempt(() => newVariant(ref)), { class: "small" }) : to(mistakes ? "Mend it" : "Edit", editor),
      !mistakes && [button("Test it", attempt(() => takeStep("test", { ref })), { class: "small" }), to("Play", link("play", { ref }))],
      !variant.is_builtin && h("span.quiet", small("Copy", copy), small("Rename", rename), small("Delete", remove)),
    ),
  );
}

function differences({ changes, pile }) {
  const token = ({ name, count, was }) => h("span.token", { class: count !== was && "differs" }, h("b", count), ` ${name}`, count !== was && h("span.note", ` (was ${was})`));
  const more = changes.length > MOST_CHANGES && h("li.note", `and ${changes.length - MOST_CHANGES} more`);
  return h(
    "div.differences",
    pile.length > 0 && h("p.tokens", { "aria-label": "Pile" }, pile.map(token)),
    changes.length > 0 && h("ul", { "aria-label": "Changes" }, changes.slice(0, MOST_CHANGES).map((change) => h("li", { title: change }, h("span", change))), more),
  );
}

function lastVerdict({ ref, verdict, runs }) {
  const history = runs > (verdict ? 1 : 0) && h("a", { href: link("history", { variant: ref }) }, runs > 1 ? `Its ${runs} runs` : "Its run");
  if (!verdict) return h("p.verdict.none", runs ? "No verdict yet. " : "Not tested yet.", history);
  const age = verdict.is_outdated && h("b", "Before your latest changes: ");
  const result = h("a", { href: link("result", { run: verdict.run }) }, "Result");
  return h("p.verdict", { class: verdict.is_outdated && "outdated" }, age, verdict.headline, " ", result, history && " · ", history);
}

function copy({ ref, name }, refresh) {
  askName({ title: `Copy ${name}`, words: "Copy", name: `${name} copy` }, (chosen) => post("variants/copy", { ref, name: chosen }).then(refresh));
}

function rename({ ref, name }, refresh) {
  const more = h("p.note", "Its file is renamed too, and the variants that start from it follow.");
  askName({ title: `Rename ${name}`, words: "Rename", name, more }, (chosen) => post("variants/rename", { ref, name: chosen }).then(refresh));
}

const undelete = (ticket, refresh) => attempt(() => post("variants/undelete", { ticket }).then(refresh));

async function remove({ ref, name }, refresh) {
  const { ticket } = await post("variants/delete", { ref });
  toast(`${name} is deleted.`, { offer: { words: "Undo", action: undelete(ticket, refresh) } });
  await refresh();
}
