// Making a move out of picks. The server lists each legal move as its picks: spaces, and buttons with words.
import { button, svg } from "../shared/dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const nameOf = (pick) => pick.space ?? pick.words;

// Each pick that can come next, with all the picks that lead to it. A first pick can always be changed for another.
export function offers(moves, picked) {
  const found = new Map();
  for (const depth of new Set([0, picked.length])) {
    for (const { action, picks } of moves) {
      if (!picked.slice(0, depth).every((name, place) => nameOf(picks[place]) === name)) continue;
      const path = picks.slice(0, depth + 1).map(nameOf);
      found.set(path.at(-1), { ...picks[depth], path, isNext: depth === picked.length, action: picks.length === depth + 1 && action });
    }
  }
  return [...found.values()];
}

// What to do next, once a move is begun.
export const promptAfter = (moves, picked) => moves.find(({ picks }) => nameOf(picks[0]) === picked[0])?.picks[0].prompt;

// Where a pick's space or tile lies on the board.
export function squareOf(viewer, { space = "", is_tile = false }) {
  const side = is_tile ? Number(viewer.dataset.tile) : 1;
  return { x: space.charCodeAt(0) - 97, y: viewer.dataset.height - Number(space.slice(1)) + 1 - side, side };
}

export function marks(viewer, offered, { picked, hinted, describe }, choose) {
  return offered.filter(({ space }) => space).map((offer) => {
    const { x, y, side } = squareOf(viewer, offer);
    const isPicked = picked.includes(offer.space) && !offer.isNext;
    const kinds = [offer.isNext && "next", offer.isNext && offer.action && "final", isPicked && "picked", hinted.includes(offer.space) && "hinted"];
    const onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      choose(offer);
    };
    const label = offer.is_tile ? `The tile at ${offer.space}` : describe(offer.space);
    const attributes = { "data-key": offer.space, "data-x": x, "data-y": y, role: "button", tabindex: offer.isNext ? 0 : -1, "aria-label": label, "aria-pressed": isPicked };
    return svg(
      "g.pick",
      { ...attributes, class: kinds.filter(Boolean).join(" "), onclick: () => choose(offer), onkeydown },
      svg("rect.area", { x, y, width: side, height: side }),
      svg("rect.ring", { x: x + 0.07, y: y + 0.07, width: side - 0.14, height: side - 0.14, rx: 0.14 }),
    );
  });
}

export function wordButtons(offered, { picked, hinted }, choose) {
  return offered.filter(({ words }) => words).map((offer) => {
    const kind = `pick ${offer.isNext ? "next primary" : ""} ${hinted.includes(offer.words) ? "hinted" : ""}`;
    return button(offer.words, () => choose(offer), { class: kind, "data-key": offer.words, "aria-pressed": picked.includes(offer.words) });
  });
}

export const picksOf = (moves, action) => moves.find((move) => move.action === action)?.picks.map(nameOf) ?? [];

// An arrow key goes to the nearest marked space that way.
export function followArrow(viewer, event) {
  const [way, all] = [ARROWS[event.key], [...viewer.querySelectorAll("g.pick.next")]];
  if (!way || !all.length) return;
  event.preventDefault();
  const from = all.find((mark) => mark === document.activeElement);
  if (!from) return all[0].focus();
  const cost = ({ dataset }) => {
    const [x, y] = [dataset.x - from.dataset.x, dataset.y - from.dataset.y];
    const ahead = x * way[0] + y * way[1];
    return ahead > 0 ? ahead + 3 * Math.abs(x * way[1] + y * way[0]) : Infinity;
  };
  all.filter((mark) => cost(mark) < Infinity).sort((one, other) => cost(one) - cost(other))[0]?.focus();
}
