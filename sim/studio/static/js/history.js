// Every run in the folder, and two of them side by side.
import { runEntry } from "./result.js";
import { button, checkbox, h, show } from "./shared/dom.js";
import { attempt, empty, go, heading, remember } from "./shared/feedback.js";
import { get } from "./shared/server.js";
import { variantChoices } from "./shared/variant_menu.js";
import { queue } from "./studies/queue.js";
import { takeStep } from "./studies/study_form.js";

const RUNS_A_PAGE = 30;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function hasWords({ question, ref, terms, answer, trouble, asked }, sought) {
  const text = plain([question, ref, ...terms, ...answer, trouble, ...asked.map(({ name }) => name)].join(" "));
  return plain(sought).split(/[\s,]+/).every((word) => text.includes(word));
}

export async function historyScreen(root, query, signal) {
  const only = query.has("variant") ? { variant: query.get("variant") } : {};
  const name = only.variant && ((await variantChoices()).find(({ ref }) => ref === only.variant)?.name ?? only.variant);
  let [runs, chosen, sought, most] = [[], [], query.get("search") ?? "", RUNS_A_PAGE];
  const choose = (ref) => (isOn) => render((chosen = isOn ? [...chosen, ref].slice(-2) : chosen.filter((each) => each !== ref)));
  const refresh = async () => render(({ runs } = await get("history", only)));
  const seek = ({ target }) => {
    remember("history", { ...only, search: (sought = target.value) });
    render();
  };

  function render() {
    const found = runs.filter((run) => hasWords(run, sought));
    const search = h("input", { type: "search", value: sought, placeholder: "Search", "aria-label": "Search", oninput: seek });
    const compare = () => go("runs", { one: chosen[0], other: chosen[1] });
    const tick = (run) => runs.length > 1 && checkbox("Compare", chosen.includes(run.ref), choose(run.ref));
    show(
      root,
      name && h("a.back", { href: "#/history" }, "All runs"),
      heading(name ? `The runs of ${name}` : "History", !name && "Every question asked in this folder, those from the command line too.", (runs.length > 1 || sought) && search),
      !runs.length && empty("No runs yet", h("p", "Each study that you start is kept here, with its report and its rules."), h("a.button.primary", { href: "#/studies" }, "Ask a question")),
      runs.length > 0 && !found.length && empty("No run has these words"),
      h("section.entries", found.slice(0, most).map((run) => runEntry(run, refresh, tick(run)))),
      found.length > most && button("Show older runs", () => render((most += RUNS_A_PAGE))),
      chosen.length > 0 && h("div.dock", chosen.length < 2 ? "Tick a second run to compare with." : button("Compare these two", compare, { class: "primary" })),
    );
  }
  const countEnded = () => queue.jobs.filter((job) => job.run).length;
  let ended = countEnded();
  queue.addEventListener("change", () => ended !== (ended = countEnded()) && attempt(refresh)(), { signal });
  await refresh();
}

export async function comparisonScreen(root, query) {
  const { runs, differences } = await get("history/compare", query);
  const difference = ({ places, names: [was, now], changes }) => [
    h("h3", was === now ? `The later ${now}, against the earlier` : `${now}, against ${was}`),
    h("ul.rules", changes.map((change) => h("li", change))),
    button("Play them against each other", attempt(() => takeStep("settle", { runs: runs.map(({ ref }) => ref), places })), { class: "primary" }),
  ];
  show(
    root,
    h("a.back", { href: "#/history" }, "History"),
    heading("Two runs compared"),
    h("div.pair", runs.map((run, place) => h("div", h("p.brand", ["Earlier", "Later"][place]), runEntry(run, () => comparisonScreen(root, query))))),
    h("h2", "How the rules differ"),
    differences.length
      ? [h("p.aside", "Two answers may differ by luck alone. To learn what a change really does, let both sets of rules play the same deals."), differences.map(difference)]
      : h("p", "Not at all: both runs began with the same rules."),
  );
}
