// Corrects a letter where it stands.
import { send } from "./changes.js";

const CELL = 40; // in the drawing's units
const CLOSE_UP = 104; // pixels, with its gap

/** @typedef {{row: number, col: number, letter: string, x: number, y: number, side: number}} Cell */

/** @param {HTMLElement} viewport */
export function enableCorrection(viewport) {
  const isDoubtful = (cell) => Boolean(viewport.querySelector(`[data-doubt="${cell.row},${cell.col}"]`));

  function begin(event) {
    const cell = event.defaultPrevented ? null : cellAt(viewport, event);
    if (!cell || !(event.type === "dblclick" || document.querySelector("#correct").open || isDoubtful(cell))) return;
    event.preventDefault();
    edit(cell, isDoubtful(cell), viewport);
  }

  viewport.addEventListener("dblclick", begin);
  viewport.addEventListener("click", begin);
  // The box does not move with the letters, so moving them leaves the cell.
  for (const type of ["wheel", "touchmove"]) {
    viewport.addEventListener(type, () => document.querySelector("#cell")?.blur(), { passive: true });
  }
}

/**
 * @param {HTMLElement} viewport
 * @param {MouseEvent} event
 * @returns {Cell | null} The cell under the pointer, with its middle and side on the screen.
 */
function cellAt(viewport, event) {
  const sheet = viewport.querySelector("svg");
  const toScreen = sheet.getScreenCTM();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  const rows = viewport.querySelector(".letters").children;
  const cols = rows[0].children.length;
  const distance = (centre) => Math.hypot(centre.x - x, centre.y - y);
  const centres = centresOf(sheet, rows.length, cols);
  const nearest = centres.reduce((best, centre, n) => (distance(centre) < distance(centres[best]) ? n : best), 0);
  if (distance(centres[nearest]) > 0.75 * CELL) return null;
  const [down, across] = [Math.floor(nearest / cols), nearest % cols];
  const [row, col] = [Number(viewport.dataset.top) + down, Number(viewport.dataset.left) + across];
  const middle = centres[nearest].matrixTransform(toScreen);
  return { row, col, letter: rows[down].children[across].textContent.trim(), side: CELL * toScreen.a, x: middle.x, y: middle.y };
}

/**
 * @param {SVGSVGElement} sheet The photo, which lists its cells' middles, or the grid.
 * @param {number} rows
 * @param {number} cols
 * @returns {DOMPoint[]} The middles, row by row.
 */
function centresOf(sheet, rows, cols) {
  if (sheet.dataset.centres) return sheet.dataset.centres.trim().split(" ").map((pair) => new DOMPoint(...pair.split(",")));
  const xs = [...sheet.querySelector(".letters > g").children].map((letter) => Number(letter.getAttribute("x")));
  return Array.from({ length: rows * cols }, (_, n) => new DOMPoint(xs[n % cols], (Math.floor(n / cols) + 0.5) * CELL));
}

/**
 * @param {Cell} cell
 * @param {HTMLElement} viewport
 * @returns {SVGSVGElement | null} The cell and its neighbours in the photo, if there is one.
 */
function closeUp(cell, viewport) {
  const photo = viewport.querySelector("#photo");
  if (!photo) return null;
  const { x, y } = centresOf(photo)[cell.row * Number(viewport.dataset.cols) + cell.col];
  const svg = document.createElementNS(photo.namespaceURI, "svg");
  svg.innerHTML = '<use href="#page-image"/>';
  svg.setAttribute("viewBox", [x - CELL, y - CELL, 2 * CELL, 2 * CELL].join(" "));
  svg.setAttribute("class", "close-up");
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

/**
 * Opens an empty box over the cell. The old letter is only its placeholder, so whatever is typed is the new one.
 * @param {Cell} cell
 * @param {boolean} isDoubtful
 * @param {HTMLElement} viewport
 */
function edit(cell, isDoubtful, viewport) {
  document.querySelector("#cell")?.blur();
  const overlay = document.querySelector("#overlay");
  const [row, col] = [cell.row, cell.col].map((index) => index + Number(viewport.dataset.origin));
  const input = Object.assign(document.createElement("input"), { id: "cell", placeholder: cell.letter, autocomplete: "off" });
  input.setAttribute("aria-label", `Letter at row ${row}, column ${col}`);
  const [corner, side] = [overlay.getBoundingClientRect(), Math.max(cell.side, 32)];
  const place = { left: cell.x - corner.left - side / 2, top: cell.y - corner.top - side / 2, width: side, height: side };
  for (const [name, pixels] of Object.entries(place)) input.style[name] = `${pixels}px`;

  let isOpen = true;
  function close(letter) {
    if (!isOpen) return;
    isOpen = false;
    if (letter && (isDoubtful || letter !== cell.letter)) send("cell", { row, col, letter });
    overlay.replaceChildren();
  }

  // Leaving the cell keeps the change, as in a spreadsheet.
  input.addEventListener("blur", () => document.hasFocus() && close(input.value.trim()));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    close(event.key === "Escape" ? "" : input.value.trim() || (isDoubtful ? cell.letter || "." : ""));
    viewport.focus({ preventScroll: true });
  });
  overlay.replaceChildren(input);
  const picture = closeUp(cell, viewport);
  if (picture) {
    picture.style.left = `${place.left > CLOSE_UP ? place.left - CLOSE_UP : place.left + side + 8}px`;
    picture.style.top = `${Math.max(0, place.top + (side - CLOSE_UP) / 2)}px`;
    overlay.append(picture);
  }
  input.focus({ preventScroll: true });
}
