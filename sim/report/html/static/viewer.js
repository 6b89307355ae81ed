// The viewer knows no rules. Each frame lists what the engine changed, and null stands for what is gone.
const LAYERS = ["spaces", "fish", "badges", "used", "counts"];
const MILLISECONDS_A_FRAME = 900;
const CORNERS = "v-.25h.25m.4 0h.25v.25m0 .4v.25h-.25m-.4 0h-.25v-.25";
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
  for (const [layer, prefix] of [["spaces", "#"], ["used", "#used-"], ["fish", "#"], ["badges", "#"]]) {
    const picture = ([space, art]) => shape(board, "use", { href: prefix + art, "data-space": space, ...place(space) });
    fill(layer, [...state[layer]].map(picture));
  }
  for (const art of board.querySelector('[data-layer="spaces"]').children) {
    art.classList.toggle("covered", state.fish.has(art.dataset.space));
  }

  const [from, to, tile] = [frame.from, frame.to, frame.tile].map((space) => space && place(space));
  const stops = [from, to, ...(frame.path ?? []).map(place)].filter(Boolean);
  const [side, seam, rest] = [Number(viewer.dataset.tile), Number(viewer.dataset.seam), stops.at(-1)];
  const legs = stops.slice(1).map((end, leg) => route(stops[leg], end, seam));
  const marks = [
    stops.length > 1 && shape(board, "circle", { cx: stops[0].x + 0.5, cy: stops[0].y + 0.5, r: 0.09 }),
    stops.length > 1 && shape(board, "path", { class: "route", d: legs.join("") }),
    rest && shape(board, "path", { class: "rest", d: `M${rest.x + 0.05} ${rest.y + 0.3}${CORNERS}` }),
    tile && shape(board, "rect", { class: "turned", x: tile.x + 0.06, y: tile.y + 1.06 - side, width: side - 0.12, height: side - 0.12 }),
  ];
  fill("marks", marks.filter(Boolean));

  const crossesSeam = legs.some((leg) => leg.lastIndexOf("M") > 0);
  if (glide && from && !crossesSeam && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const transform = stops.map(({ x, y }) => `translate(${x - rest.x}px, ${y - rest.y}px)`);
    const space = frame.path?.at(-1) ?? frame.to;
    const moving = board.querySelectorAll(`[data-layer="fish"] [data-space="${space}"], [data-layer="badges"] [data-space^="${space} "]`);
    for (const each of moving) each.animate({ transform }, { duration: Math.min(250 * legs.length, 800) });
  }
}

// `seam` is the board's width where its edges are joined. A step across them leaves on one side and enters on the other.
function route(start, end, seam) {
  const point = (x, y) => `${x + 0.5} ${y + 0.5}`;
  if (!seam || Math.abs(end.x - start.x) < seam - 1) return `M${point(start.x, start.y)}L${point(end.x, end.y)}`;
  const [out, y] = [Math.sign(start.x - end.x) / 2, (start.y + end.y) / 2];
  return `M${point(start.x, start.y)}L${point(start.x + out, y)}M${point(end.x - out, y)}L${point(end.x, end.y)}`;
}

function fillPanel(viewer, state, frame) {
  const all = (selector) => viewer.querySelectorAll(selector);
  for (const count of all("[data-count]")) count.textContent = state.counts.get(count.dataset.count);
  for (const count of all("[data-fish]")) count.textContent = [...state.fish.values()].filter((fish) => fish.startsWith(count.dataset.fish)).length;
  for (const held of all("[data-held]")) {
    held.querySelector("b").textContent = state.counts.get(held.dataset.held) ?? 0;
    held.hidden = !state.counts.get(held.dataset.held);
  }
  for (const none of all(".hand .none")) none.hidden = Boolean(none.parentNode.querySelector("[data-held]:not([hidden])"));
  all(".fired-rules li").forEach((rule, place) => rule.classList.toggle("fired", Boolean(frame.fired?.includes(place))));
  for (const now of all(".chances .now")) now.style.left = `${(100 * frame.played) / viewer.dataset.actions}%`;
  viewer.querySelector(".sentence").textContent = frame.say;
  viewer.querySelector(".status").textContent = frame.status;
  viewer.querySelector(".played").textContent = frame.played;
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
    fillPanel(viewer, state, frame);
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
  const isOurs = (event) => KEYS[event.key] && !(event.altKey || event.ctrlKey || event.metaKey) && viewer.offsetParent;
  listener.addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (event.key !== " " || !event.repeat) go(KEYS[event.key]);
  });
  // Some browsers press the button that has the focus when Space is let go. Enter still presses it.
  listener.addEventListener("keyup", (event) => isOurs(event) && event.preventDefault());
  find("[data-turning-point]")?.addEventListener("click", ({ target }) => {
    pause();
    show(frames.findIndex((frame) => frame.played >= target.dataset.turningPoint));
  });
  show(slider.valueAsNumber);
}

// The page's bytes do not depend on its folder, so the folder's path is filled in here. One with odd characters stays ".".
function nameTheFolder() {
  if (location.protocol !== "file:" || location.host || !location.pathname.endsWith("/report.html")) return;
  const path = decodeURIComponent(location.pathname).replace(/^\/(?=[A-Za-z]:)|\/report\.html$/g, "");
  if (!/^[\p{L}\p{N} _.,:/()+=@'-]+$/u.test(path)) return;
  for (const folder of document.querySelectorAll(".command .folder")) folder.textContent = `"${path}"`;
  for (const words of document.querySelectorAll(".replay .where")) words.hidden = true;
}

document.querySelectorAll(".viewer").forEach(startViewer);
nameTheFolder();
