// The costliest moves of a finished game: a list to choose from, and the chosen one drawn on the board.
import { button, h, svg } from "../shared/dom.js";
import { squareOf } from "./picking.js";

const LONGEST_ARROW = 2; // spaces; a longer step leaves by one edge of the board and enters by the other

/**
 * @typedef {{picks: {space?: string, is_tile?: boolean}[], text: string, chances: string}} Action
 * @typedef {{when: string, played: Action, better: Action}} CostlyMove
 */

/**
 * @param {CostlyMove[]} moves
 * @param {CostlyMove | null} shown
 * @param {(move: CostlyMove | null) => void} choose
 */
export function reviewList(moves, shown, choose) {
  if (!moves.length) return h("p", "Master finds no move that cost much.");
  /** @type {(words: string, move: CostlyMove | null) => Element} */
  const choice = (words, move) => button(words, () => choose(move), { class: "small", "aria-pressed": move === shown });
  /** @type {(kind: string, words: string, action: Action) => Element} */
  const told = (kind, words, { chances, text }) => h(`p.${kind}`, h("b", `${words} (${chances}): `), text);
  return h(
    "div.costly",
    h("p", "The costliest moves, with the chances of winning that master gives them."),
    h(
      "div.actions",
      moves.map((move, place) => choice(`${place + 1}. ${move.when}`, move)),
      choice("The end", null),
    ),
    shown && [
      told("played-move", "Played, in red", shown.played),
      told("better-move", "Better, in green", shown.better),
    ],
  );
}

/**
 * A frame where each action ends, and an arrow if it is a step.
 * @param {HTMLElement} viewer
 * @param {CostlyMove} move
 */
export function reviewMarks(viewer, { played, better }) {
  /** @type {(kind: string, action: Action, inset: number) => Element} */
  const drawing = (kind, { picks }, inset) => {
    const squares = picks.filter(({ space }) => space).map((pick) => squareOf(viewer, pick));
    const [from, to] = squares;
    const isArrow = to && Math.abs(to.x - from.x) <= LONGEST_ARROW;
    const frames = squares.slice(isArrow ? 1 : 0).map(({ x, y, side }) => {
      const length = side - 2 * inset;
      return svg("rect", { x: x + inset, y: y + inset, width: length, height: length, rx: 0.14 });
    });
    return svg(`g.${kind}`, frames, isArrow && arrow(from, to));
  };
  return [drawing("played-move", played, 0.06), drawing("better-move", better, 0.15)];
}

/** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => Element} */
function arrow(from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const transform = `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  return svg("path", { transform, d: `M.3 0H${Math.hypot(across, down)}m-.18 -.15l.18 .15l-.18 .15` });
}
