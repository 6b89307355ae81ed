// The viewer knows no rules. Each frame lists what the engine changed, and null stands for what is gone.
const LAYERS = ["spaces", "fish", "used", "counts"];
const MILLISECONDS_A_FRAME = 900;
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end", " ": "play" };

function stateAt(frames, index) {
  const state = Object.fromEntries(LAYERS.map((layer) => [layer, new Map()]));
  for (const frame of frames.slice(0, index + 1)) {
    for (const layer of LAYERS) {
      for (const [key, value] of Object.entries(frame[layer] ?? {})) {
        if (value === null) state[layer].delete(key);
        else state[layer].set(key, value);
      }
    }
  }
  return state;
}

function shape(board, name, attributes) {
  const element = document.createElementNS(board.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function drawBoard(viewer, state, frame, glide) {
  const board = viewer.querySelector(".board");
  const place = (space) => ({ x: space.charCodeAt(0) - 97, y: viewer.dataset.height - parseInt(space.slice(1), 10) });
  const fill = (layer, shapes) => board.querySelector(`[data-layer="${layer}"]`).replaceChildren(...shapes);
  for (const [layer, prefix] of [["spaces", "#"], ["used", "#used-"], ["fish", "#"]]) {
    const picture = ([space, art]) => shape(board, "use", { href: prefix + art, "data-space": space, ...place(space) });
    fill(layer, [...state[layer]].map(picture));
  }
  for (const art of board.querySelector('[data-layer="spaces"]').children) {
    art.classList.toggle("covered", state.fish.has(art.dataset.space));
  }

  const [from, to, tile] = [frame.from, frame.to, frame.tile].map((space) => space && place(space));
  const side = Number(viewer.dataset.tile);
  const frameAround = (x, y, size) => ({ x: x + 0.06, y: y + 0.06, width: size - 0.12, height: size - 0.12, rx: 0.12 });
  const marks = [
    from && shape(board, "circle", { cx: from.x + 0.5, cy: from.y + 0.5, r: 0.09 }),
    from && shape(board, "line", { x1: from.x + 0.5, y1: from.y + 0.5, x2: to.x + 0.5, y2: to.y + 0.5 }),
    to && shape(board, "rect", frameAround(to.x, to.y, 1)),
    tile && shape(board, "rect", { class: "turned", ...frameAround(tile.x, tile.y + 1 - side, side) }),
  ];
  fill("marks", marks.filter(Boolean));

  if (glide && from && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const path = { transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] };
    board.querySelector(`[data-layer="fish"] [data-space="${frame.to}"]`)?.animate(path, { duration: 250 });
  }
}

function startViewer(viewer) {
  const find = (selector) => viewer.querySelector(selector);
  const frames = JSON.parse(find("script").textContent);
  const [slider, last] = [find("input"), frames.length - 1];
  let [index, timer] = [0, null];

  function show(wanted) {
    const glide = wanted === index + 1 && wanted <= last;
    index = slider.value = Math.min(Math.max(wanted, 0), last);
    const [frame, state] = [frames[index], stateAt(frames, index)];
    drawBoard(viewer, state, frame, glide);
    for (const count of viewer.querySelectorAll("[data-count]")) count.textContent = state.counts.get(count.dataset.count);
    find(".sentence").textContent = frame.say;
    find(".status").textContent = frame.status;
    find(".played").textContent = frame.played;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    find('[data-go="play"]').textContent = "Play";
  }

  function advance() {
    show(index + 1);
    if (index === last || !viewer.offsetParent) pause();
  }

  function go(command) {
    const wasPlaying = timer !== null;
    pause();
    if (command !== "play") show({ start: 0, back: index - 1, next: index + 1, end: last }[command]);
    else if (!wasPlaying) {
      if (index === last) show(0);
      find('[data-go="play"]').textContent = "Pause";
      timer = setInterval(advance, MILLISECONDS_A_FRAME);
      advance();
    }
  }

  for (const button of viewer.querySelectorAll("[data-go]")) button.addEventListener("click", () => go(button.dataset.go));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  // A replay that has the page to itself needs no click first.
  const listener = viewer.closest("section") ?? document;
  listener.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target.matches("button");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!KEYS[event.key] || pressesButton || modified || !viewer.offsetParent) return;
    event.preventDefault();
    go(KEYS[event.key]);
  });
  show(slider.valueAsNumber);
}

function offerChoices(buttons) {
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => {
      for (const button of buttons) {
        button.setAttribute("aria-pressed", button === chosen);
        document.getElementById(button.getAttribute("aria-controls")).hidden = button !== chosen;
      }
    });
  }
}

document.querySelectorAll(".viewer").forEach(startViewer);
offerChoices(document.querySelectorAll(".choices button"));
