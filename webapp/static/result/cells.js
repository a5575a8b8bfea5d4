// Where the cells are on the screen, in the grid or on the photo.

export const CELL = 40; // in the drawing's units

/** @typedef {{row: number, col: number, letter: string, x: number, y: number, side: number}} Cell */

/**
 * @param {HTMLElement} viewport
 * @param {MouseEvent} event
 * @returns {Cell | null} The cell under the pointer, with its middle and side on the screen.
 */
export function cellAt(viewport, event) {
  const { left, right, top, bottom } = innerFrame(viewport);
  if (event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom) return null;
  const sheet = viewport.querySelector("svg");
  const toScreen = sheet.getScreenCTM();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  const rows = viewport.querySelector(".letters").children;
  const cols = rows[0].children.length;
  const distance = (centre) => Math.hypot(centre.x - x, centre.y - y);
  const centres = centresOf(sheet, rows.length, cols);
  const nearest = centres.reduce((best, centre, n) => (distance(centre) < distance(centres[best]) ? n : best), 0);
  if (distance(centres[nearest]) > 0.75 * CELL) return null;
  return cellOf(viewport, Number(viewport.dataset.top) + Math.floor(nearest / cols), Number(viewport.dataset.left) + (nearest % cols));
}

/**
 * @param {HTMLElement} viewport
 * @param {number} row
 * @param {number} col
 * @returns {Cell | null} The cell as it is drawn now, unless it is outside the window.
 */
export function cellOf(viewport, row, col) {
  const sheet = viewport.querySelector("svg");
  const toScreen = sheet.getScreenCTM();
  const rows = viewport.querySelector(".letters").children;
  const [down, across] = [row - Number(viewport.dataset.top), col - Number(viewport.dataset.left)];
  const letter = rows[down]?.children[across];
  if (!letter) return null;
  const cols = rows[0].children.length;
  const { x, y } = centresOf(sheet, rows.length, cols)[down * cols + across].matrixTransform(toScreen);
  return { row, col, letter: letter.textContent.trim(), side: CELL * toScreen.a, x, y };
}

/**
 * @param {HTMLElement} viewport
 * @returns {DOMRect} The part of the screen in which the grid shows, inside the rulers and the scroll bars.
 */
export function innerFrame(viewport) {
  const { left, top } = viewport.getBoundingClientRect();
  return new DOMRect(left + viewport.clientLeft, top + viewport.clientTop, viewport.clientWidth, viewport.clientHeight);
}

/**
 * @param {SVGSVGElement} sheet The photo, which lists its cells' middles, or the grid.
 * @param {number} rows
 * @param {number} cols
 * @returns {DOMPoint[]} The middles, row by row.
 */
export function centresOf(sheet, rows, cols) {
  if (sheet.dataset.centres) return sheet.dataset.centres.trim().split(" ").map((pair) => new DOMPoint(...pair.split(",")));
  const xs = [...sheet.querySelector(".letters > g").children].map((letter) => Number(letter.getAttribute("x")));
  return Array.from({ length: rows * cols }, (_, n) => new DOMPoint(xs[n % cols], (Math.floor(n / cols) + 0.5) * CELL));
}
