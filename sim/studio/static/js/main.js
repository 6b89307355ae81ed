// The address after the # names a screen. Each screen is a function of its element, its query and a signal of its end.
import { editorScreen } from "./editor/editor.js";
import { comparisonScreen, historyScreen } from "./history.js";
import { gameScreen } from "./play/game.js";
import { lobbyScreen } from "./play/lobby.js";
import { resultScreen } from "./result.js";
import { button, h, show } from "./shared/dom.js";
import { empty, mistake, reason, waiting } from "./shared/feedback.js";
import { get } from "./shared/server.js";
import { kitScreen } from "./studies/kit.js";
import { jobScreen, refreshQueue } from "./studies/queue.js";
import { studiesScreen } from "./studies/studies.js";
import { studyScreen } from "./studies/study_form.js";
import { variantsScreen } from "./variants.js";

// Each with the area that it belongs to.
const SCREENS = new Map([
  ["variants", [variantsScreen, "Variants"]],
  ["edit", [editorScreen, "Variants"]],
  ["studies", [studiesScreen, "Studies"]],
  ["study", [studyScreen, "Studies"]],
  ["job", [jobScreen, "Studies"]],
  ["kit", [kitScreen, "Studies"]],
  ["history", [historyScreen, "History"]],
  ["result", [resultScreen, "History"]],
  ["runs", [comparisonScreen, "History"]],
  ["play", [lobbyScreen, "Play"]],
  ["game", [gameScreen, "Play"]],
]);
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { pathname, searchParams } = new URL(location.hash.slice(1) || "/variants", location.origin);
  const [screen, area] = SCREENS.get(pathname.slice(1)) ?? SCREENS.get("variants");
  for (const tab of document.querySelectorAll(".top nav a")) {
    tab.setAttribute("aria-current", tab.firstChild.data === area ? "page" : "false");
  }
  document.title = `${area} · Little Big Fish studio`;
  for (const box of document.querySelectorAll("dialog")) box.close();
  const root = h("div", waiting("Loading."));
  document.getElementById("screen").replaceChildren(root);
  scrollTo(0, 0);
  try {
    await screen(root, searchParams, leaving.signal);
  } catch (error) {
    const back = h("a.button", { href: `#/${area.toLowerCase()}` }, `Back to ${area}`);
    show(root, empty("This cannot be shown", mistake(reason(error)), h("div.actions", button("Try again", route), back)));
  }
}

// Safari leaves the focus in a text field when a button is pressed, and a field with the focus is not updated.
addEventListener("click", ({ target }) => target.closest("button") && document.activeElement.matches("input, textarea") && document.activeElement.blur(), true);
addEventListener("hashchange", ({ newURL }) => {
  history.replaceState(null, "", newURL); // the screen that is being left may have just written its own address back
  route();
});
route();
refreshQueue();
get("about").then(({ name, folder }) => Object.assign(document.getElementById("folder"), { textContent: `Folder: ${name}`, title: folder }), reason);
