// Gives the values of a chart on hover and by keyboard, and searches a map of many cells.
//
// A point of a chart is any part of it that has a title, so this knows no kind of chart.
// @ts-check

const CHART = ".report :is(.view, .plot)";
/** A map with more points than this gets a box to search it. */
const MOST_UNSEARCHED = 60;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const readout = Object.assign(document.createElement("div"), { id: "readout", role: "status" });
document.body.append(readout);
/** @type {Element | null} */
let current = null;

/** The points of a chart. Their titles become labels, or the browser would show them too. @param {Element} chart */
function pointsOf(chart) {
  for (const title of chart.querySelectorAll("svg :is(g, circle) > title")) {
    title.parentElement?.setAttribute("data-reading", title.textContent ?? "");
    title.remove();
  }
  return [...chart.querySelectorAll("[data-reading]")];
}

/** @param {Element | null | undefined} point */
function show(point) {
  current?.classList.remove("current");
  current = point?.isConnected ? point : null;
  readout.textContent = current?.getAttribute("data-reading") ?? "";
  if (!current) return;
  current.classList.add("current");
  const box = current.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = readout;
  const fitsRight = box.right + width + 12 < innerWidth;
  readout.style.left = `${Math.max(4, fitsRight ? box.right + 8 : box.left - width - 8)}px`;
  readout.style.top = `${Math.max(4, Math.min(box.top, innerHeight - height - 4))}px`;
}

/** @param {Element} point */
function middle(point) {
  const { x, y, width, height } = point.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The nearest point straight above or below. @param {Element[]} points @param {Element} from @param {number} way */
function stepUpright(points, from, way) {
  const [x, y] = middle(from);
  const ahead = points.map((point) => ({ point, at: middle(point) }))
    .filter(({ at }) => Math.abs(at[0] - x) < 2 && (at[1] - y) * way > 1);
  return ahead.sort((one, other) => (one.at[1] - other.at[1]) * way)[0]?.point;
}

/** @param {PointerEvent} event */
function followPointer({ target }) {
  const chart = target instanceof Element ? target.closest(CHART) : null;
  if (!chart && !current) return;
  // The target may be a part of a point that has only now been given its label.
  if (chart) pointsOf(chart);
  if (chart || !document.activeElement?.matches(CHART)) show(chart && /** @type {Element} */ (target).closest("[data-reading]"));
}
document.addEventListener("pointerover", followPointer);
document.addEventListener("pointerdown", followPointer);

document.addEventListener("keydown", (event) => {
  const chart = event.target;
  if (!(chart instanceof Element && chart.matches(CHART)) || event.altKey || event.metaKey) return;
  const points = pointsOf(chart).filter((point) => !point.classList.contains("unfound"));
  const place = current ? points.indexOf(current) : -1;
  const [across, down] = DIRECTIONS[event.key] ?? [0, 0];
  let next;
  if (event.key === "Escape") return show(null);
  if (event.key === "End") next = points.at(-1);
  else if (event.key === "Home" || (across !== 0 && place < 0)) next = points[0];
  else if (across !== 0) next = points[place + across] ?? current;
  else if (down !== 0 && place >= 0) next = stepUpright(points, points[place], down);
  if (!next) return;
  event.preventDefault();
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
  show(next);
});

document.addEventListener("focusin", ({ target }) => {
  const isByKeyboard = target instanceof Element && target.matches(`${CHART}:focus-visible`);
  if (isByKeyboard) show(pointsOf(target)[0]);
});
document.addEventListener("focusout", () => show(null));
document.addEventListener("scroll", () => current && show(current), true);

/** Dims the points that lack any of the words, and counts the others. @param {Element} map @param {HTMLInputElement} box */
function search(map, box) {
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  const points = pointsOf(map);
  const found = points.filter((point) => {
    const reading = (point.getAttribute("data-reading") ?? "").toLowerCase();
    return !point.classList.toggle("unfound", !words.every((word) => reading.includes(word)));
  });
  const count = box.parentElement?.querySelector("output");
  if (count) count.value = words.length > 0 ? `${found.length} of ${points.length} found` : "";
  show(words.length > 0 && found.length === 1 ? found[0] : null);
}

function addSearchBoxes() {
  show(null);
  for (const map of document.querySelectorAll(".report .plot")) {
    if (map.querySelectorAll("g > title, g[data-reading]").length <= MOST_UNSEARCHED) continue;
    const label = Object.assign(document.createElement("label"), { className: "finder unprinted" });
    const box = Object.assign(document.createElement("input"), { type: "search", placeholder: "Find in the map" });
    box.ariaLabel = box.placeholder;
    box.addEventListener("input", () => search(map, box));
    label.append(box, document.createElement("output"));
    map.before(label);
  }
}

// An update has taken the boxes away with all else that the server did not draw.
document.addEventListener("updated", addSearchBoxes);
addSearchBoxes();
