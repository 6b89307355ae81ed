// The studies that wait, run or have just ended. The server is asked only while one is under way.
import { button, h, show } from "../shared/dom.js";
import { attempt, commandLine, counted, duration, heading, link, mistake, reason } from "../shared/feedback.js";
import { get, post } from "../shared/server.js";

const MILLISECONDS_BETWEEN = 700;
const MOST_ANSWERS = 2;
const UNDER_WAY = ["waiting", "running", "stopping"];
const WORDS = { waiting: "Waiting", running: "Running", stopping: "Stopping", done: "Done", failed: "Failed", cancelled: "Cancelled", interrupted: "Interrupted" };
export const queue = Object.assign(new EventTarget(), { jobs: [] });
let timer;

export async function refreshQueue() {
  try {
    queue.jobs = (await get("queue")).jobs;
  } catch (error) {
    reason(error); // the banner tells of it
    return;
  }
  const busy = queue.jobs.filter(({ state }) => UNDER_WAY.includes(state)).length;
  Object.assign(document.getElementById("busy"), { textContent: busy, hidden: !busy, title: `${busy} under way` });
  queue.dispatchEvent(new Event("change"));
  clearTimeout(timer);
  if (busy) timer = setTimeout(refreshQueue, MILLISECONDS_BETWEEN);
}

// Those under way in the order of their turns, then the others, the latest first. Older answers are in the history.
export function jobCards() {
  const [busy, ended] = [true, false].map((wanted) => queue.jobs.filter(({ state }) => UNDER_WAY.includes(state) === wanted));
  const old = ended.filter(({ state }) => state === "done").slice(0, -MOST_ANSWERS);
  return [...busy, ...ended.filter((job) => !old.includes(job)).reverse()].map(jobCard);
}

// One study, until its result takes its place.
export async function jobScreen(root, query, signal) {
  await refreshQueue();
  const render = () => {
    const job = queue.jobs.find(({ id }) => id === query.get("id"));
    if (!job) return location.replace(link("studies"));
    if (job.state === "done") return location.replace(link("result", { run: job.run }));
    const about = "The answer appears here. The study goes on if you leave this page, or close the studio.";
    show(root, h("a.back", { href: "#/studies" }, "All questions"), heading("Your study", about), jobCard(job));
  };
  queue.addEventListener("change", render, { signal });
  if (!signal.aborted) render();
}

function jobCard(job) {
  const { id, state } = job;
  const order = (words, name, kind) => button(words, attempt(() => post(`queue/${name}`, { id }).then(refreshQueue)), { class: kind });
  return h(
    "article.entry",
    { "data-key": id },
    h("header", h("h3", job.question, state !== "done" && h("span.aside", ` ${job.subject}`)), h("span.badge", { "data-state": state }, WORDS[state])),
    body(job),
    h(
      "div.actions",
      job.run && h("a.button.primary", { href: link("result", { run: job.run }) }, "See the result"),
      ["waiting", "running"].includes(state) && order("Cancel", "cancel"),
      ["cancelled", "interrupted", "failed"].includes(state) && order(state === "failed" ? "Try again" : "Resume", "resume", "primary"),
      !UNDER_WAY.includes(state) && order("Clear from this list", "dismiss", "plain"),
    ),
    state !== "done" && h("details", h("summary", "Command and notes"), commandLine(job.command_line), (job.notes ?? []).map((note) => h("p.note.lines", note))),
  );
}

function body(job) {
  const { state, done, total } = job;
  if (state === "done") return h("p", job.answer[0]);
  if (state === "failed") return mistake(job.failure);
  const isNext = job === queue.jobs.find((each) => UNDER_WAY.includes(each.state));
  if (state === "waiting") return h("p.aside", isNext ? "It is about to start." : "It starts when those before it have ended.");
  if (state === "stopping") return h("p.waiting", "It stops as soon as the games in hand are stored.");
  if (state !== "running") return h("p.aside", "The games that were finished are kept, and it can go on from there.");
  const share = job.share ?? (done ? done / total : null);
  const games = job.share != null ? `${Math.round(100 * share)}%` : total > 0 && `${done.toLocaleString("en")} of ${job.at_most ? "at most " : ""}${counted(total, "game")}`;
  return [
    h("progress", { "aria-label": "Progress", ...(share !== null && { value: share }) }),
    h("p.aside", [job.task, games, job.seconds_left && `about ${duration(job.seconds_left)} of games left`].filter(Boolean).join(" · ")),
    job.latest && h("p.note.lines", job.latest),
  ];
}
