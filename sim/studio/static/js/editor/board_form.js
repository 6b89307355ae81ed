// Painting the tiles, and arranging them.
import { button, h, select, svg } from "../shared/dom.js";
import { placedText } from "./controls.js";
import { addButton, fieldRow, mistakesAt, plainFields, resetButton, schemaField } from "./fields.js";

const [TILES, LAYOUT, SEA] = ["board.tiles", "board.layout", "."];
const faceText = (rows) => rows.map((row) => `${[...row].join(" ")}\n`).join("");
const faceOf = (draft, id) => draft.form.values[`${TILES}.${id}`] ?? [];
const setFace = (draft, id, rows) => draft.set(`${TILES}.${id}`, faceText(rows), { [`${TILES}.${id}`]: rows });
const blankFace = (side) => Array(side).fill(SEA.repeat(side));

export function spacePicture({ draft, schema }, symbol) {
  const art = draft.lastGame?.symbols[symbol] ?? schema.symbols[symbol];
  const letter = svg("text", { x: 50, y: 70, "font-size": 60, "text-anchor": "middle", transform: "scale(.01)" }, symbol);
  return svg("svg.space", { viewBox: "0 0 1 1", "aria-hidden": true }, art ? art !== "sea" && svg("use", { href: `#${art}` }) : letter);
}

function brushes({ draft, schema }) {
  const invented = draft.names("spaces").map(({ id, name }) => [draft.form.values[`spaces.${id}.symbol`], name]);
  return [...schema.brushes, ...invented.filter(([symbol]) => symbol)];
}

// Turns every space with this symbol into another.
export function repaint(draft, symbol, other = SEA) {
  for (const { id } of draft.names(TILES)) {
    const face = faceOf(draft, id);
    if (face.some((row) => row.includes(symbol))) setFace(draft, id, face.map((row) => row.replaceAll(symbol, other)));
  }
}

export function boardForm(editor) {
  const { draft } = editor;
  const all = brushes(editor);
  if (!all.some(([symbol]) => symbol === editor.brush)) editor.brush = all[1][0];
  const brush = ([symbol, name]) => {
    const onclick = () => editor.update({ brush: symbol });
    return h("button.brush", { type: "button", "aria-pressed": symbol === editor.brush, onclick }, spacePicture(editor, symbol), h("span", name));
  };
  const side = faceOf(draft, draft.form.values[LAYOUT][0][0][0]).length || 3;
  const turns = ({ id, name }) => fieldRow(editor, schemaField(editor, "board.turns.*"), { id, label: `Allowed turns of ${name}`, help: "" });
  return [
    h("h2", "Tiles"),
    h("p.aside", "Choose a kind of space, then click on a tile to paint it. Kinds of your own are made under Spaces."),
    h("div.brushes", { role: "group", "aria-label": "Kinds of space" }, all.map(brush)),
    h("div.faces", { class: side > 4 && "large" }, draft.names(TILES).toSorted((one, other) => other.inherited - one.inherited).map((tile) => face(editor, tile, new Map(all)))),
    h(
      "div.actions",
      addButton(editor, TILES, "Such as: lagoon", (name) => [{ do: "add", key: TILES, name, value: faceText(blankFace(side)) }]),
      button("Larger tiles", () => resize(draft, side + 1), { class: "small" }),
      button("Smaller tiles", () => resize(draft, side - 1), { class: "small", disabled: side < 2 }),
    ),
    h("h2", "Layout ", resetButton(editor, LAYOUT, "Layout")),
    h("p.aside", draft.value("board.shuffle") === true ? "The tiles in play, and the board's shape. Each game shuffles them among these places." : "The tiles in play, each in its place."),
    layout(editor),
    mistakesAt(draft, LAYOUT),
    h("h2", "Dealing"),
    plainFields(editor, "board", [LAYOUT]),
    h("details", { open: draft.problemsAt("board.turns").length > 0 }, h("summary", "Limit how each tile may be turned"), draft.names(TILES).map(turns)),
  ];
}

function resize(draft, side) {
  for (const { id } of draft.names(TILES)) {
    const rows = faceOf(draft, id);
    setFace(draft, id, blankFace(side).map((sea, y) => [...((rows[y] ?? "") + sea)].slice(0, side).join("")));
  }
}

function face(editor, { id, name, inherited }, kinds) {
  const { draft } = editor;
  const key = `${TILES}.${id}`;
  const paint = (x, y) => {
    const rows = faceOf(draft, id).map((row) => [...row]);
    if (rows[y][x] === editor.brush) return;
    rows[y][x] = editor.brush;
    setFace(draft, id, rows.map((row) => row.join("")));
  };
  const cell = (symbol, x, y) => {
    const drag = (event) => event.buttons === 1 && event.pointerType === "mouse" && !draft.isBuiltin && paint(x, y);
    const label = `${name}, row ${y + 1}, column ${x + 1}: ${kinds.get(symbol) ?? symbol}`;
    const events = { onclick: () => paint(x, y), onpointerdown: drag, onpointerenter: drag };
    return h("button.cell", { type: "button", "aria-label": label, title: kinds.get(symbol), ...events }, spacePicture(editor, symbol));
  };
  const remove = button("Remove", () => draft.edit({ do: "remove", key }, { do: "inherit", key: `board.turns.${id}` }), { class: "small plain", "aria-label": `Remove ${name}` });
  const isUsed = [...draft.form.values[LAYOUT].flat(), ...draft.form.values["board.spare"]].some((each) => each === id || each[0] === id);
  return h(
    "figure.face",
    { "data-key": id, class: draft.isOwn(key) && "own" },
    h("div.grid", faceOf(draft, id).map((row, y) => h("div", [...row].map((symbol, x) => cell(symbol, x, y))))),
    h("figcaption", h("b", name), inherited ? resetButton(editor, key, name) : !isUsed && remove),
    !isUsed && h("p.note", "Not in the layout"),
    mistakesAt(draft, key),
  );
}

function layout(editor) {
  const { draft } = editor;
  const rows = draft.form.values[LAYOUT];
  const tiles = draft.names(TILES).map(({ id, name }) => [id, name]);
  const write = (next) => draft.set(LAYOUT, next.map((row) => `${row.map(placedText).join(" ")}\n`).join(""), { [LAYOUT]: next });
  const put = (x, y, placed) => write(rows.map((row, down) => row.map((each, across) => (across === x && down === y ? placed : each))));
  const next = (count) => [tiles[count % tiles.length][0], 0];
  const place = ([tile, turn], x, y) => {
    const where = `row ${y + 1}, column ${x + 1}`;
    const canTurn = draft.value("board.rotate") !== true || turn > 0;
    return h(
      "div.place",
      h("div.grid", { class: `turned-${turn}` }, faceOf(draft, tile).map((row) => h("div", [...row].map((symbol) => h("span.cell", spacePicture(editor, symbol)))))),
      select(tiles, tile, (chosen) => put(x, y, [chosen, turn]), { "aria-label": `Tile in ${where}` }),
      canTurn && button(`Turn (${turn}°)`, () => put(x, y, [tile, (turn + 90) % 360]), { class: "small", "aria-label": `Turn the tile in ${where}` }),
    );
  };
  const count = rows.flat().length;
  const small = (words, changed, disabled = false) => button(words, () => write(changed()), { class: "small", disabled });
  return [
    h(
      "div.scroll",
      h("div.arrangement", h("p.side.second", "Second player's side"), rows.map((row, y) => h("div.places", row.map((placed, x) => place(placed, x, y)))), h("p.side.first", "First player's side")),
    ),
    h(
      "div.actions",
      small("Add a row", () => [...rows, rows[0].map((_, x) => next(count + x))]),
      small("Add a column", () => rows.map((row, y) => [...row, next(count + y)])),
      small("Remove a row", () => rows.slice(0, -1), rows.length < 2),
      small("Remove a column", () => rows.map((row) => row.slice(0, -1)), rows[0].length < 2),
    ),
  ];
}
