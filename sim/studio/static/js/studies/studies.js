// The questions that the lab can answer, below the queue.
import { h, show } from "../shared/dom.js";
import { heading, link } from "../shared/feedback.js";
import { get } from "../shared/server.js";
import { KIT } from "./kit.js";
import { jobCards, queue, refreshQueue } from "./queue.js";

export async function studiesScreen(root, _, signal) {
  const [{ studies }] = await Promise.all([get("studies"), refreshQueue()]);
  const question = (href, title, about, command) => h("a.question", { href }, h("h3", title), h("p", about), h("code", `lbf ${command}`));
  const render = () => {
    show(
      root,
      heading("Studies", "Ask a question. Bots play the games, and you get an answer and a report."),
      h("section.entries", { "aria-label": "Queue" }, jobCards()),
      queue.jobs.length > 0 && h("h2", "Ask another question"),
      h("div.cards", studies.map(({ name, ...study }) => question(link("study", { name }), study.question, study.about, name)), question(link("kit"), KIT.question, KIT.about, "print")),
    );
  };
  queue.addEventListener("change", render, { signal });
  render();
}
