// Starting a game, or going back to one.
import { button, h, select, show } from "../shared/dom.js";
import { attempt, dialog, empty, go, heading, link, moment, waiting } from "../shared/feedback.js";
import { get, post } from "../shared/server.js";
import { rememberVariant, usualVariant, variantChoices, variantMenu } from "../shared/variant_menu.js";

const PERSON = "human";

export async function lobbyScreen(root, query, signal) {
  let attempts = 0;
  let [variants, { games }] = await Promise.all([variantChoices(), get("games")]);
  const chosen = { ref: query.get("ref") ?? usualVariant(variants), seat: "first", ...JSON.parse(sessionStorage.getItem("seating")) };
  let [{ bots, opponent: usual }, message] = [await get("menus", { ref: chosen.ref }), ""];
  const isOffered = (opponent) => [PERSON, ...bots.map(([name]) => name)].includes(opponent);
  if (!isOffered(chosen.opponent)) chosen.opponent = usual;

  const chooseVariant = attempt(async (ref) => {
    rememberVariant((chosen.ref = ref));
    [message, attempts] = ["", attempts + 1];
    const wasUsual = chosen.opponent === usual;
    ({ bots, opponent: usual } = await get("menus", { ref }));
    if (wasUsual || !isOffered(chosen.opponent)) chosen.opponent = usual;
    render();
  });
  const begin = attempt(async () => {
    const [first, second] = chosen.seat === "first" ? [PERSON, chosen.opponent] : [chosen.opponent, PERSON];
    const mine = ++attempts;
    const onWait = (text) => {
      if (mine === attempts) render((message = text));
      return mine === attempts && !signal.aborted;
    };
    onWait("Dealing the tiles.");
    go("game", await post("games/begin", { ref: chosen.ref, first, second }, onWait).finally(() => onWait("")));
  });
  const discard = ({ id, is_over }) => {
    const drop = async () => {
      await post("games/discard", { id });
      render(({ games } = await get("games")));
    };
    return is_over ? attempt(drop) : () => dialog("Discard this game?", h("p", "It is not finished, so it is not recorded."), { Discard: drop });
  };

  function render() {
    const menu = (name, label, options) => select(options, chosen[name], (value) => {
      [chosen[name], message] = [value, ""];
      sessionStorage.setItem("seating", JSON.stringify({ opponent: chosen.opponent, seat: chosen.seat }));
      attempts += 1; // nobody has to wait for a bot's training who would rather play another
      render();
    }, { "aria-label": label });
    const character = bots.find(([name]) => name === chosen.opponent)?.[2] ?? "Two people take turns at this screen.";
    show(
      root,
      heading("Play", "Feel how a variant plays, against a bot or a friend."),
      h(
        "section.seating",
        h("label.stacked", h("span", "Variant"), variantMenu(variants, chosen.ref, chooseVariant, { "aria-label": "Variant" })),
        h("label.stacked", h("span", "Opponent"), menu("opponent", "Opponent", [[PERSON, "A second person"], ...bots]), h("span.note", character)),
        chosen.opponent !== PERSON && h("label.stacked", h("span", "You play"), menu("seat", "You play", [["first", "First"], ["second", "Second"]])),
        h("div.actions", button("Start the game", begin, { class: "primary", disabled: Boolean(message) }), message && waiting(message)),
      ),
      h("h2", "Your games"),
      games.length ? h("div.entries", games.map((game) => gameRow(game, discard(game)))) : empty("No games yet", h("p", "A game is kept after every move, so you can leave it and come back.")),
    );
  }
  render();
}

function gameRow({ id, name, players, status, when, is_over }, discard) {
  const bot = players.find((player) => player !== PERSON);
  const who = bot ? `You play ${players[0] === PERSON ? "first" : "second"}, against ${bot}` : "Two people";
  return h(
    "article.entry.row",
    { "data-key": id },
    h("div", h("h3", name), h("p", status), h("p.note", `${who} · ${moment(when)}`)),
    h("div.actions", h("a.button", { href: link("game", { id }) }, is_over ? "Look at it" : "Go on"), button(is_over ? "Clear from this list" : "Discard", discard, { class: "plain" })),
  );
}
