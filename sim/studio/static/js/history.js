// Every run in the folder, and two of them side by side.
import { button, checkbox, h, show } from "./shared/dom.js";
import { askName, commandLine, counted, empty, go, heading, link, moment, newTab } from "./shared/feedback.js";
import { get, post, withQuery } from "./shared/server.js";
import { answer, queue } from "./studies/queue.js";

const RUNS_A_PAGE = 30;

export async function historyScreen(root, _, signal) {
  let { runs } = await get("history");
  let [chosen, sought, most] = [[], "", RUNS_A_PAGE];
  const choose = (ref) => (isOn) => render((chosen = isOn ? [...chosen, ref].slice(-2) : chosen.filter((each) => each !== ref)));

  function render() {
    const found = runs.filter((run) => [run.question, run.ref, ...run.answer].join(" ").toLowerCase().includes(sought.toLowerCase()));
    const search = h("input", { type: "search", value: sought, placeholder: "Search", "aria-label": "Search", oninput: ({ target }) => render((sought = target.value)) });
    const compare = () => go("runs", { one: chosen[0], other: chosen[1] });
    const tick = (run) => runs.length > 1 && checkbox("Compare", chosen.includes(run.ref), choose(run.ref));
    show(
      root,
      heading("History", "Every run in this folder, those from the command line too.", runs.length > 3 && search),
      !runs.length && empty("No runs yet", h("p", "Each study that you start is kept here, with its report and its rules."), h("a.button.primary", { href: "#/studies" }, "Ask a question")),
      runs.length > 0 && !found.length && empty("No run has these words"),
      h("section.entries", found.slice(0, most).map((run) => entry(run, tick(run)))),
      found.length > most && button("Show older runs", () => render((most += RUNS_A_PAGE))),
      chosen.length > 0 && h("div.dock", chosen.length < 2 ? "Tick a second run to compare with." : button("Compare these two", compare, { class: "primary" })),
    );
  }
  let ended = queue.jobs.filter((job) => job.report).length;
  const onQueue = async () => {
    if (ended !== (ended = queue.jobs.filter((job) => job.report).length)) render(({ runs } = await get("history")));
  };
  queue.addEventListener("change", onQueue, { signal });
  render();
}

function entry(run, tick) {
  const restore = (which, name) => () => {
    const more = h("p.note", "It becomes a new variant. No file is replaced.");
    askName({ title: "Keep these rules", words: "Create the variant", name, more }, async (chosen) => go("edit", await post("history/restore", { run: run.ref, which, name: chosen })));
  };
  const rules = ({ name, ref, state, words }) => {
    const named = ref ? h("a", { href: link("edit", { ref }) }, name) : name;
    return h("li", named, " ", h("span.badge", { class: state }, words), button("Restore these rules", restore(name, `${name} restored`), { class: "small plain" }));
  };
  const download = (file) => h("a.button.small", { href: withQuery("api/history/download", { run: run.ref, file }), download: file }, file);
  const adopt = (file) => button(`Keep ${file} as a variant`, restore(file, `${run.asked[0]?.name} ${file.replace(/\.\w+$/, "")}`));
  return h(
    "article.entry",
    { "data-key": run.ref, "aria-label": run.question },
    h("header", h("h3", run.question), h("span.note", `${moment(run.when)} · ${counted(run.games, "game")}`)),
    run.answer.length ? answer(run.answer) : h("p.obstacle", run.trouble),
    h("ul.asked", { "aria-label": "Rules" }, run.asked.map(rules)),
    h("div.actions", run.report && newTab("Open the report", run.report), run.configs.map(adopt), tick),
    h("details", h("summary", "Tables and command"), h("div.actions", run.tables.map(download)), run.command_line && commandLine(run.command_line), h("p.note", `In the folder ${run.ref}`)),
  );
}

export async function comparisonScreen(root, query) {
  const { runs, changes } = await get("history/compare", query);
  const [older, newer] = runs;
  const settle = link("study", { name: "compare", ref: older.ref, baseline: older.ref, variants: newer.ref });
  show(
    root,
    h("a.back", { href: "#/history" }, "History"),
    heading("Two runs compared"),
    h("div.pair", runs.map((run, place) => h("div", h("p.brand", ["Earlier", "Later"][place]), entry(run)))),
    h("h2", "How the later rules differ"),
    changes.length
      ? [
          h("ul.rules", changes.map((change) => h("li", change))),
          h("p.aside", "Two answers may differ by luck alone. To learn what the change really does, let both sets of rules play the same deals."),
          h("a.button.primary", { href: settle }, "Play them against each other"),
        ]
      : h("p", "Not at all: both runs were asked about the same rules."),
  );
}
