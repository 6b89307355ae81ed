// The questions that the lab can answer, below the queue.
import { h, show } from "../shared/dom.js";
import { heading, link } from "../shared/feedback.js";
import { get } from "../shared/server.js";
import { KIT } from "./kit.js";
import { jobCards, queue, refreshQueue } from "./queue.js";

export async function studiesScreen(root, _, signal) {
  const [{ studies }] = await Promise.all([get("studies"), refreshQueue()]);
  const card = (href, { question, about }) => h("a.question", { href }, h("h3", question), h("p", about));
  const cards = (areFirst) => studies.filter(({ is_first }) => is_first === areFirst).map((study) => card(link("study", { name: study.name }), study));
  const render = () => {
    show(
      root,
      heading("Studies", "Ask a question. Bots play the games, and you get an answer, a sheet and a picture."),
      h("div.cards.first", cards(true)),
      h("section.entries", { "aria-label": "Queue" }, jobCards()),
      h("h2", "More questions"),
      h("div.cards", { "data-key": "more" }, cards(false), card(link("kit"), KIT)),
    );
  };
  queue.addEventListener("change", render, { signal });
  render();
}
