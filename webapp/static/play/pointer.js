// Taps and drags on the grid.
import { CELL, cellAt } from "../result/cells.js";
import { areInLine, cellsBetween, isSame, shownBoard } from "./board.js";
import { cancel, choose, dragOver, firstLetter, guess, reach } from "./tracing.js";

/** @typedef {import("./board.js").Place} Place */

const HOLD_MS = 300;
const TAP_PIXELS = 8; // a finger that moves less has only tapped
const CORE = 0.42 * CELL; // a path takes a cell only near its middle, or no diagonal step could be made

/** @type {{x: number, y: number, cells: Place[], mayTrace: boolean, hasMoved: boolean} | null} */
let press = null;
let holdTimer = 0;
let wasDrag = false;
/** Whether the latest tap let go of the letter that the one before chose, as a double click does. */
let wasSecondTap = false;

const isCorrecting = () => document.querySelector("#correct").open;
const mayBend = () => "bends" in document.querySelector("#hints").dataset;

/** @param {HTMLElement} viewport */
export function enablePointer(viewport) {
  viewport.addEventListener("pointerdown", (event) => begin(viewport, event));
  viewport.addEventListener("pointermove", (event) => (press ? drag(viewport, event) : hover(viewport, event)));
  document.addEventListener("pointerup", (event) => release(viewport, event));
  document.addEventListener("pointercancel", abandon);
  // A finger that traces must not also scroll, or open the browser's menu.
  for (const type of ["touchmove", "contextmenu", "dragstart"]) {
    viewport.addEventListener(type, (event) => press?.mayTrace && event.cancelable && event.preventDefault(), { passive: false });
  }
  viewport.addEventListener("click", (click) => tap(viewport, click));
  // Quick taps that play are no call for the correction box.
  viewport.addEventListener("dblclick", (click) => wasSecondTap || isCorrecting() || click.preventDefault());
}

/**
 * @param {HTMLElement} viewport
 * @param {PointerEvent} event
 */
function begin(viewport, event) {
  abandon(); // a second finger zooms
  wasDrag = false;
  const isOurs = event.isPrimary && event.button === 0 && event.target.closest("svg") && !isCorrecting();
  const cell = isOurs && !viewport.closest(".windowed") ? cellAt(viewport, event) : null; // a drag moves a huge grid's window
  if (!cell) return;
  // A finger scrolls a zoomed grid, unless it starts on the chosen letter or rests first.
  const isZoomed = document.documentElement.classList.contains("zoomed");
  const isOnChosen = Boolean(firstLetter()) && isSame(firstLetter(), cell);
  const mayTrace = event.pointerType === "mouse" || !isZoomed || isOnChosen;
  press = { x: event.clientX, y: event.clientY, cells: [cell], mayTrace, hasMoved: false };
  if (mayTrace || firstLetter()) return;
  holdTimer = setTimeout(() => {
    Object.assign(press, { mayTrace: true, hasMoved: true });
    dragOver(press.cells);
  }, HOLD_MS);
}

/**
 * @param {HTMLElement} viewport
 * @param {PointerEvent} event
 */
function drag(viewport, event) {
  if (!press.hasMoved && Math.hypot(event.clientX - press.x, event.clientY - press.y) < TAP_PIXELS) return;
  if (!press.mayTrace) {
    abandon();
    return;
  }
  const board = shownBoard();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.sheet.getScreenCTM().inverse());
  const distance = (place) => Math.hypot(board.centre(place).x - point.x, board.centre(place).y - point.y);
  const [start] = press.cells;
  const choices = board.places.filter((place) => mayBend() || areInLine(start, place));
  const nearest = choices.reduce((best, place) => (distance(place) < distance(best) ? place : best));
  if (!mayBend()) press.cells = cellsBetween(start, nearest);
  else if (distance(nearest) < CORE) press.cells = extended(press.cells, nearest);
  if (!press.hasMoved && press.cells.length === 1) return;
  press.hasMoved = true;
  viewport.setPointerCapture(event.pointerId);
  dragOver(press.cells);
}

/**
 * @param {Place[]} path
 * @param {Place} place
 * @returns {Place[]} The path as far as this cell: going back over it shortens it.
 */
function extended(path, place) {
  const index = path.findIndex((cell) => isSame(cell, place));
  return index >= 0 ? path.slice(0, index + 1) : [...path, ...cellsBetween(path.at(-1), place).slice(1)];
}

/**
 * @param {HTMLElement} viewport
 * @param {PointerEvent} event
 */
function release(viewport, event) {
  const ended = press;
  press = null;
  clearTimeout(holdTimer);
  if (!ended?.hasMoved) return;
  wasDrag = true;
  const last = mayBend() && cellAt(viewport, event);
  const cells = last ? extended(ended.cells, last) : ended.cells;
  if (cells.length === 1) choose(cells[0]);
  else guess(mayBend() ? cells : [cells[0], cells.at(-1)]);
}

function abandon() {
  if (press?.hasMoved) cancel();
  press = null;
  clearTimeout(holdTimer);
}

/**
 * @param {HTMLElement} viewport
 * @param {PointerEvent} event
 */
function hover(viewport, event) {
  const cell = firstLetter() && event.pointerType === "mouse" && cellAt(viewport, event);
  if (cell) reach(cell);
}

/**
 * @param {HTMLElement} viewport
 * @param {MouseEvent} click
 */
function tap(viewport, click) {
  if (click.defaultPrevented || isCorrecting()) return;
  click.preventDefault(); // or a doubtful cell would open the correction box
  const cell = wasDrag ? null : cellAt(viewport, click);
  wasSecondTap = Boolean(cell && firstLetter()) && isSame(firstLetter(), cell);
  if (cell) choose(cell);
}
