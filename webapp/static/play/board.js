// The cells that are on show, in the grid or on the photo, and the lines through them.
import { centresOf } from "../result/cells.js";

/** @typedef {{row: number, col: number}} Place Counted from 0, in the whole grid. */

/**
 * @typedef {object} Board
 * @property {SVGSVGElement} sheet
 * @property {Place[]} places
 * @property {(place: Place) => boolean} has
 * @property {(place: Place) => DOMPoint} centre In the drawing's units.
 * @property {(place: Place) => string} letter
 */

/** @returns {Board} What is shown now. Any answer of the server may change it. */
export function shownBoard() {
  const viewport = document.querySelector("#viewport");
  const sheet = viewport.querySelector("svg");
  const rows = viewport.querySelector(".letters").children;
  const [top, left, width] = [Number(viewport.dataset.top), Number(viewport.dataset.left), rows[0].children.length];
  const centres = centresOf(sheet, rows.length, width);
  return {
    sheet,
    places: centres.map((_, n) => ({ row: top + Math.floor(n / width), col: left + (n % width) })),
    has: ({ row, col }) => row >= top && row < top + rows.length && col >= left && col < left + width,
    centre: ({ row, col }) => centres[(row - top) * width + col - left],
    letter: ({ row, col }) => rows[row - top]?.children[col - left]?.textContent.trim() ?? "",
  };
}

/**
 * @param {Place} one
 * @param {Place} other
 */
export function isSame(one, other) {
  return one.row === other.row && one.col === other.col;
}

/**
 * @param {Place} one
 * @param {Place} other
 * @returns {boolean} Whether they share a row, a column or a diagonal.
 */
export function areInLine(one, other) {
  const [down, across] = [Math.abs(one.row - other.row), Math.abs(one.col - other.col)];
  return down === 0 || across === 0 || down === across;
}

/**
 * @param {Place} first
 * @param {Place} last
 * @returns {Place[]} Neighbouring cells from one to the other, as straight as they can be.
 */
export function cellsBetween(first, last) {
  const [down, across] = [last.row - first.row, last.col - first.col];
  const steps = Math.max(Math.abs(down), Math.abs(across));
  if (!steps) return [first];
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: first.row + Math.round((down * step) / steps),
    col: first.col + Math.round((across * step) / steps),
  }));
}
