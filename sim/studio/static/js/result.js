// One run: its answer, its picture, and what can be done next. History's entries are made of the same parts.
import { button, h, show } from "./shared/dom.js";
import { askName, attempt, commandLine, go, heading, link, moment, newTab } from "./shared/feedback.js";
import { get, post, withQuery } from "./shared/server.js";
import { rememberVariant } from "./shared/variant_menu.js";
import { takeStep } from "./studies/study_form.js";

/**
 * @typedef {{name: string, ref: string | null, state: string, words: string}} AskedRules
 * @typedef {{file: string, words: string, name: string, changes: string[], kept: {ref: string, name: string} | null}} WrittenConfig
 * @typedef {object} Run as run_view.py gives it
 * @property {string} ref
 * @property {number} when
 * @property {string} question
 * @property {string[]} terms
 * @property {string[]} answer
 * @property {string} trouble
 * @property {string} command_line
 * @property {AskedRules[]} asked
 * @property {string | null} report
 * @property {string | null} picture
 * @property {[string, string][]} downloads
 * @property {string[]} tables
 * @property {WrittenConfig[]} configs
 * @property {boolean} can_play_more
 * @property {boolean} has_changes whether the study changed the rules that it was given
 */

/** @type {(root: HTMLElement, query: URLSearchParams) => Promise<void>} */
export async function resultScreen(root, query) {
  async function refresh() {
    /** @type {Run} */
    const run = await get("history/run", query);
    const picture = run.picture && h("img", { src: fileAddress(run, run.picture), alt: "A chart of the answer" });
    show(
      root,
      h("a.back", { href: "#/history" }, "History"),
      heading(run.question, [moment(run.when), ...run.terms].join(" · ")),
      h(
        "div.result",
        answer(run, run.answer.length),
        picture && h("div.figure", { tabindex: 0 }, picture),
        h("aside.launch", h("h2", "Next steps"), nextSteps(run, refresh)),
      ),
      askedRules(run),
      allFiles(run),
    );
  }
  await refresh();
}

/** @type {(run: Run, refresh: () => unknown, extra?: unknown) => Element} */
export function runEntry(run, refresh, extra) {
  const title = h("h3", h("a", { href: link("result", { run: run.ref }) }, run.question));
  return h(
    "article.entry",
    { "data-key": run.ref, "aria-label": run.question },
    h("header", title, h("span.note", moment(run.when))),
    h("p.note.terms", run.terms.join(" · ")),
    answer(run, 2),
    askedRules(run),
    nextSteps(run, refresh, extra),
    allFiles(run),
  );
}

/** @type {(run: Run, file: string) => string} */
const fileAddress = (run, file) => withQuery("api/history/download", { run: run.ref, file });

/** @type {(run: Run, unfolded: number) => Element} */
function answer({ answer: [headline, ...rest], trouble }, unfolded) {
  if (!headline) return h("p.obstacle", trouble);
  const paragraphs = rest.map((sentence) => h("p", sentence));
  const folded = paragraphs.splice(unfolded - 1);
  const more = folded.length > 0 && h("details", h("summary", "The whole answer"), folded);
  return h("div.answer", h("p.headline", headline), paragraphs, more);
}

/** @type {(run: Run, refresh: () => unknown, extra?: unknown) => unknown[]} */
function nextSteps(run, refresh, extra) {
  const playMore = attempt(() => takeStep("more", { run: run.ref }));
  return [
    run.configs.map((config, place) => keeping(run, config, refresh, place === 0)),
    h(
      "div.actions",
      run.downloads.map(([file, words]) => h("a.button", { href: fileAddress(run, file), download: file }, words)),
      run.report && newTab("Open the report", run.report),
      run.can_play_more && button(run.report ? "Play more games" : "Finish it", playMore),
      extra,
    ),
  ];
}

/** @type {(run: Run, config: WrittenConfig, refresh: () => unknown, isFirst: boolean) => Element} */
function keeping(run, { file, words, name, changes, kept }, refresh, isFirst) {
  const list = () =>
    h(
      "ul",
      changes.map((change) => h("li", change)),
    );
  if (kept) {
    const { ref } = kept;
    const to = (/** @type {string} */ words, /** @type {string} */ screen) =>
      h("a.button.small", { href: link(screen, { ref }) }, words);
    const actions = h("div.actions", to("Play it", "play"), to("Print it", "kit"), to("Edit it", "edit"));
    return h("div.keep.kept", h("p", "Kept as ", h("b", kept.name), "."), list(), actions);
  }
  const keep = () => newVariantOf(run, file, { title: `Keep ${words}`, name, more: list() }, refresh);
  return h("div.keep", button(`Keep ${words} as a variant`, keep, { class: isFirst && "primary" }), list());
}

/** @type {(run: Run, which: string, asking: {title: string, name: string, more: unknown}, then: (made: {ref: string}) => unknown) => void} */
function newVariantOf(run, which, asking, then) {
  askName({ words: "Create the variant", hint: "", ...asking }, async (/** @type {string} */ name) => {
    const made = await post("history/restore", { run: run.ref, which, name });
    rememberVariant(made.ref);
    await then(made);
  });
}

/**
 * Rules that are still there need no restoring.
 * @param {Run} run
 */
function askedRules(run) {
  const items = run.asked.map(({ name, ref, state, words }, place) => {
    const more = h("p.note", "The rules that the study began with become a new variant. No file is replaced.");
    const asking = { title: `Restore ${name} as it was`, name: `${name} restored`, more };
    const restore = () => newVariantOf(run, name, asking, (made) => go("edit", made));
    const today = attempt(() => takeStep("today", { run: run.ref, place }));
    return h(
      "li",
      ref ? h("a", { href: link("edit", { ref }) }, name) : name,
      " ",
      h("span.badge", { "data-state": state }, words),
      ref && state === "changed" && button("Compare with today's", today, { class: "small plain" }),
      (!ref || state !== "same" || run.has_changes) &&
        button("Restore it as it was", restore, { class: "small plain" }),
    );
  });
  return h("ul.asked", { "aria-label": "Rules" }, items);
}

/** @param {Run} run */
function allFiles(run) {
  const links = run.tables.map((file) => h("a.button.small", { href: fileAddress(run, file), download: file }, file));
  const command = run.command_line && commandLine(run.command_line);
  const folder = h("p.note", `In the folder ${run.ref}`);
  return h("details.files", h("summary", "Tables and command"), h("div.actions", links), command, folder);
}
