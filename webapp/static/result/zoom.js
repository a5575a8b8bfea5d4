// The grid fits its board until it is zoomed: by the buttons, or to make a selection in a large grid legible.
import { CELL, innerFrame } from "./cells.js";
import { enableRulers } from "./rulers.js";

const TINY = 13 / CELL;
const LEGIBLE = 21 / CELL;
const MARGIN = 12; // pixels around a selection
const RULER = 18; // pixels, at most, of a zoomed grid's border
/** The scale that the user chose, in pixels for each unit, or 0. */
let chosen = 0;

/** @param {HTMLElement} viewport */
export function enableZoom(viewport) {
  enableRulers(viewport);
  // Two fingers zoom the grid, not the page, which would carry the board away.
  const spread = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  const between = ([one, other]) => new DOMPoint((one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
  let last = 0;
  viewport.addEventListener("touchstart", (event) => (last = event.touches.length === 2 ? spread(event.touches) : 0), { passive: true });
  viewport.addEventListener("touchmove", (event) => {
    if (!last || event.touches.length !== 2 || viewport.closest(".windowed")) return;
    event.preventDefault();
    const factor = spread(event.touches) / last;
    if (Math.abs(factor - 1) < 0.06) return;
    zoomAt(viewport, factor, between(event.touches));
    last *= factor;
  }, { passive: false });
}

/**
 * Zooms on the selection, or else on the middle of what is in view.
 * @param {HTMLElement} button
 */
export function zoomByButton(button) {
  const viewport = document.querySelector("#viewport");
  const factor = Number(button.dataset.zoom);
  const frame = innerFrame(viewport);
  zoomAt(viewport, factor, new DOMPoint(frame.left + frame.width / 2, frame.top + frame.height / 2));
  const box = selectionBox(viewport);
  if (box) centre(viewport, box);
}

/**
 * Zooms so that what is drawn at a point of the screen stays there.
 * @param {HTMLElement} viewport
 * @param {number} factor
 * @param {DOMPoint} point
 */
function zoomAt(viewport, factor, point) {
  const drawn = point.matrixTransform(sheetOf(viewport).getScreenCTM().inverse());
  chosen = setScale(viewport, Math.min(scaleOf(viewport) * factor, 3));
  const moved = drawn.matrixTransform(sheetOf(viewport).getScreenCTM());
  viewport.scrollBy(moved.x - point.x, moved.y - point.y);
}

/**
 * Brings every selected mark onto the screen: by the scale, then the board's own scrolling, then the page's.
 * @param {HTMLElement} viewport
 */
export function revealSelection(viewport) {
  const box = selectionBox(viewport);
  if (!box) {
    setScale(viewport, chosen);
    return;
  }
  const room = roomOf(viewport);
  const taken = 2 * MARGIN + RULER;
  const largest = scaleOf(viewport) * Math.min((room.width - taken) / box.width, (room.height - taken) / box.height);
  const isTiny = fittingScale(viewport) < TINY && !viewport.closest(".windowed");
  setScale(viewport, Math.min(chosen || (isTiny ? LEGIBLE : 0), largest));
  if (!isWithin(selectionBox(viewport), innerFrame(viewport))) centre(viewport, selectionBox(viewport));
  // The selection's controls are in the status, which a wide font may wrap past the screen's edge.
  const boxes = [selectionBox(viewport), document.querySelector("#status").getBoundingClientRect()];
  if (!boxes.every((one) => isWithin(one, new DOMRect(0, 0, innerWidth, innerHeight)))) {
    viewport.parentElement.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {HTMLElement} viewport
 * @param {number} scale
 * @returns {number} The scale, or 0 if the whole grid fits at it.
 */
function setScale(viewport, scale) {
  const isZoomed = scale > 1.05 * fittingScale(viewport);
  // The style is kept on the root, because the server redraws what is below it.
  document.documentElement.style.setProperty("--zoomed-width", `${scale * sheetOf(viewport).viewBox.baseVal.width}px`);
  document.documentElement.classList.toggle("zoomed", isZoomed);
  document.dispatchEvent(new Event("scaled"));
  return isZoomed ? scale : 0;
}

/** @param {HTMLElement} viewport */
const sheetOf = (viewport) => viewport.querySelector("svg");

/** @param {HTMLElement} viewport */
const scaleOf = (viewport) => sheetOf(viewport).getScreenCTM().a;

/** @param {HTMLElement} viewport */
const roomOf = (viewport) => ({ width: viewport.clientLeft + viewport.clientWidth, height: parseFloat(getComputedStyle(viewport).maxHeight) });

/** @param {HTMLElement} viewport */
function fittingScale(viewport) {
  const [room, sheet] = [roomOf(viewport), sheetOf(viewport).viewBox.baseVal];
  return Math.min(room.width / sheet.width, room.height / sheet.height);
}

/**
 * @param {HTMLElement} viewport
 * @returns {DOMRect | null}
 */
function selectionBox(viewport) {
  const boxes = [...sheetOf(viewport).querySelectorAll("[data-selected], .rings circle")].map((mark) => mark.getBoundingClientRect());
  if (!boxes.length) return null;
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

/**
 * @param {DOMRect} inner
 * @param {DOMRect} outer
 */
function isWithin(inner, outer) {
  return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
}

/**
 * @param {HTMLElement} viewport
 * @param {DOMRect} box
 */
function centre(viewport, box) {
  const frame = innerFrame(viewport);
  viewport.scrollBy(box.left + (box.width - frame.width) / 2 - frame.left, box.top + (box.height - frame.height) / 2 - frame.top);
}
