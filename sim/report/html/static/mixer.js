// The mixer of `lbf mixes`. Every figure comes from the page's table; this only finds the row.
{
  /**
   * @typedef {{unit: string, change_unit: string, digits: number, scale: [number, number],
   *   band: [number, number] | null, present: number | null}} Gauge
   * @typedef {{piles: number[][], figures: (number | null)[][], sources: Record<number, string>, usualSource: string,
   *   places: ([number, number] | null)[], gauges: Gauge[]}} Table
   */
  const MOST_TOKENS_DRAWN = 16;
  const FIGURES_A_GAUGE = 3;

  /** @param {ParentNode} parent @param {string} selector */
  const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
  /** @param {ParentNode} parent @param {string} selector */
  const one = (parent, selector) => all(parent, selector)[0];

  /** @param {Gauge} gauge @param {number} value @returns {number} from 0 to 1 */
  const along = ({ scale: [low, high] }, value) => Math.min(Math.max((value - low) / (high - low), 0), 1);

  /** @param {HTMLElement} mark @param {Gauge} gauge @param {number | null} from @param {number | null} [to] */
  const place = (mark, gauge, from, to) => {
    mark.hidden = from === null;
    if (from === null) return;
    mark.style.left = `${100 * along(gauge, from)}%`;
    if (typeof to === "number") mark.style.width = `${100 * (along(gauge, to) - along(gauge, from))}%`;
  };

  /** @param {HTMLElement} element @param {Gauge} gauge @param {(number | null)[]} figures */
  const showGauge = (element, gauge, [value, low, high]) => {
    /** @param {number} number */
    const written = (number) => number.toFixed(gauge.digits);
    one(element, "b").textContent = value === null ? "-" : written(value) + gauge.unit;
    one(element, ".mixer-interval").textContent =
      low === null || high === null ? "" : `(${written(low)} to ${written(high)})`;
    const change = value === null || gauge.present === null ? 0 : Number(written(value - gauge.present));
    const mayBeNone =
      gauge.present !== null && (low ?? -Infinity) <= gauge.present && gauge.present <= (high ?? Infinity);
    const told = mayBeNone
      ? "may be as now"
      : `${change > 0 ? "+" : ""}${written(change)}${gauge.change_unit} from now`;
    one(element, ".mixer-change").textContent = change ? told : "";
    place(one(element, ".reach"), gauge, low, high);
    place(one(element, ".value"), gauge, value);
  };

  /** @param {HTMLElement} element @param {number} count */
  const showKind = (element, count) => {
    one(element, "output").textContent = String(count);
    const tokens = Array.from({ length: Math.min(count, MOST_TOKENS_DRAWN) }, () =>
      Object.assign(document.createElement("i"), { textContent: element.dataset.letters }),
    );
    one(element, ".mixer-tokens").replaceChildren(...tokens, count > MOST_TOKENS_DRAWN ? "…" : "");
  };

  /** @param {number[]} costs @returns {number} the place of the least, or -1 if all are infinite */
  const cheapest = (costs) => costs.reduce((best, cost, at) => (cost < (costs[best] ?? Infinity) ? at : best), -1);

  /** @param {HTMLElement} mixer @param {Table} table */
  const start = (mixer, { piles, figures, sources, usualSource, places, gauges }) => {
    const kinds = all(mixer, ".mixer-kind");
    const presets = all(mixer, ".mixer-presets button");
    const map = /** @type {SVGSVGElement} */ (mixer.querySelector(".mixer-map svg"));
    const cursor = one(map, ".cursor");
    let row = Number(presets[0].dataset.row);
    let touched = kinds.map((_, kind) => kind); // the latest last

    /** The nearest pile with one more or fewer of a kind. @param {number} kind @param {number} step */
    const neighbour = (kind, step) => {
      const now = piles[row];
      const prices = kinds.map((_, other) => kinds.length ** 2 + touched.indexOf(other));
      return cheapest(
        piles.map((pile) =>
          pile[kind] === now[kind] + step
            ? pile.reduce((cost, count, other) => cost + Math.abs(count - now[other]) * prices[other], 0)
            : Infinity,
        ),
      );
    };

    /** @param {number} chosen a row */
    const show = (chosen) => {
      if (chosen < 0) return;
      row = chosen;
      kinds.forEach((element, kind) => {
        showKind(element, piles[row][kind]);
        for (const button of all(element, "button")) {
          button.toggleAttribute("disabled", neighbour(kind, Number(button.dataset.step)) < 0);
        }
      });
      all(mixer, ".mixer-gauge").forEach((element, at) => {
        showGauge(element, gauges[at], figures[row].slice(at * FIGURES_A_GAUGE));
      });
      for (const preset of presets) preset.setAttribute("aria-pressed", String(Number(preset.dataset.row) === row));
      const size = piles[row].reduce((sum, count) => sum + count, 0);
      one(mixer, ".mixer-source").textContent = `A pile of ${size}. ${sources[row] ?? usualSource}`;
      mixer.classList.toggle("is-played", row in sources);
      const lines = kinds.map((element, kind) => `  ${element.dataset.kind}: ${piles[row][kind]}`);
      one(mixer, ".mixer-lines").textContent = ["tokens:", ...lines].join("\n");
      const point = places[row];
      cursor.style.visibility = point ? "" : "hidden";
      if (point) cursor.setAttribute("transform", `translate(${point.join(" ")})`);
    };

    kinds.forEach((element, kind) => {
      for (const button of all(element, "button")) {
        button.addEventListener("click", () => {
          touched = [...touched.filter((other) => other !== kind), kind];
          show(neighbour(kind, Number(button.dataset.step)));
        });
      }
    });
    for (const preset of presets) preset.addEventListener("click", () => show(Number(preset.dataset.row)));
    map.addEventListener("click", ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM()?.inverse());
      show(cheapest(places.map((point) => (point ? Math.hypot(point[0] - x, point[1] - y) : Infinity))));
    });
    all(mixer, ".mixer-gauge").forEach((element, at) => {
      const gauge = gauges[at];
      if (gauge.band) place(one(element, ".band"), gauge, ...gauge.band);
      place(one(element, ".present"), gauge, gauge.present);
    });
    show(row);
  };

  const mixer = document.getElementById("mixer");
  if (mixer) start(mixer, JSON.parse(one(mixer, "#mixer-table").textContent ?? ""));
}
