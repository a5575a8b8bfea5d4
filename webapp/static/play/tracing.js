// The word that is being traced, and the keyboard's cursor: what they are, and how they are shown.
import { CELL } from "../result/cells.js";
import { areInLine, cellsBetween, isSame, shownBoard } from "./board.js";
import { move, unsentHere } from "./moves.js";

/** @typedef {import("./board.js").Place} Place */

/** @type {Place | null} A first letter that waits for its last. */
let first = null;
let request = "";
/** @type {Place[]} The cells under the band. */
let band = [];
let hasGuessed = false;
/** @type {Place | null} */
let cursor = null;
/** @type {Node[] | null} What the status said before the tracing took it over. */
let earlierStatus = null;

export function enableTracing() {
  document.addEventListener("updated", () => {
    const hasNews = hasGuessed || document.querySelector("#clear"); // a verdict or a hint
    [hasGuessed, earlierStatus] = [false, null];
    if (first && !hasNews) say(request);
    draw();
  });
  document.addEventListener("failed", restoreStatus);
}

export const firstLetter = () => first;

/**
 * Takes a cell as a word's first letter, or as its last. Choosing the first again lets it go.
 * @param {Place} place
 */
export function choose(place) {
  if (!first) {
    [first, band] = [place, [place]];
    request = `From ${describe(place)}. Now choose the last letter.`;
    say(request);
    draw();
  } else if (isSame(first, place)) {
    cancel();
  } else {
    reach(place);
    guess([first, place]);
  }
}

/**
 * Stretches the band from the first letter to a cell that is in line with it.
 * @param {Place} place
 */
export function reach(place) {
  if (!first) return;
  band = areInLine(first, place) ? cellsBetween(first, place) : [first];
  draw();
}

/**
 * Shows a drag. Its letters are in the status too, because a finger hides them.
 * @param {Place[]} cells
 */
export function dragOver(cells) {
  [first, band] = [null, cells];
  say(bandLetters());
  draw();
}

/** @param {Place[]} cells A word's ends, or all of its path. */
export function guess(cells) {
  [first, band, hasGuessed] = [null, [], true];
  move({ trace: cells.map(({ row, col }) => `${row}-${col}`).join("_") });
  draw();
}

export function cancel() {
  [first, band] = [null, []];
  restoreStatus();
  draw();
}

function restoreStatus() {
  if (earlierStatus) document.querySelector("#status").replaceChildren(...earlierStatus);
  earlierStatus = null;
}

/** @returns {Place[][]} The guesses that the server has not judged yet. */
function unjudged() {
  const places = (trace) => [...trace.matchAll(/(\d+)-(\d+)/g)].map(([, row, col]) => ({ row: Number(row), col: Number(col) }));
  return unsentHere().map(({ trace = "" }) => places(trace));
}

/** @param {Place} place */
export function showCursor(place) {
  cursor = place;
  reach(place);
  draw();
}

/** @param {Place} place */
export function describe(place) {
  const origin = Number(document.querySelector("#viewport").dataset.origin);
  return `${shownBoard().letter(place) || "an empty cell"}, row ${place.row + origin}, column ${place.col + origin}`;
}

export function bandLetters() {
  return band.map(shownBoard().letter).join("");
}

/** @param {string} text */
function say(text) {
  const status = document.querySelector("#status");
  earlierStatus ??= [...status.childNodes];
  if (status.textContent !== text) status.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
}

function draw() {
  const board = shownBoard();
  const make = (tag, attributes) => {
    const element = document.createElementNS(board.sheet.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const centres = (places) => places.filter((place) => place && board.has(place)).map(board.centre);
  const group = make("g", { id: "tracing", "aria-hidden": "true" });
  for (const points of [...unjudged(), band].map(centres).filter((line) => line.length)) {
    // A line needs two points to be drawn, even if they are the same.
    group.append(make("polyline", { points: [points[0], ...points].map(({ x, y }) => `${x},${y}`).join(" ") }));
  }
  for (const { x, y } of centres([first])) group.append(make("circle", { cx: x, cy: y, r: 16 }));
  for (const { x, y } of centres([cursor])) group.append(make("rect", { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, rx: 7 }));
  document.querySelector("#tracing")?.remove();
  board.sheet.append(group);
}
