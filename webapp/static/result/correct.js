// Corrects a letter where it stands.
import { CELL, cellAt, cellOf, centresOf } from "./cells.js";
import { send } from "./changes.js";

const CLOSE_UP = 104; // pixels, with its gap

/** @typedef {import("./cells.js").Cell} Cell */

/** @param {HTMLElement} viewport */
export function enableCorrection(viewport) {
  const isDoubtful = (cell) => Boolean(viewport.querySelector(`[data-doubt="${cell.row},${cell.col}"]`));
  const cellUnder = (event) => (viewport.contains(event.target) ? cellAt(viewport, event) : null);

  /** @type {Cell | null} The first click of two may zoom or move the grid, so it is that one which says what was meant. */
  let aimedAt = null;

  function begin(event) {
    const cell = event.detail > 1 ? aimedAt && cellOf(viewport, aimedAt.row, aimedAt.col) : cellUnder(event);
    if (!cell || event.defaultPrevented) return;
    if (!(event.type === "dblclick" || document.querySelector("#correct").open || isDoubtful(cell))) return;
    event.preventDefault();
    edit(cell, isDoubtful(cell), viewport);
  }

  document.addEventListener("mousedown", (event) => {
    if (event.detail === 1) aimedAt = cellUnder(event);
  });
  document.addEventListener("dblclick", begin); // by now the grid may have left the pointer
  viewport.addEventListener("click", begin);
  // The box follows its cell when the page moves the letters. When the user does, that leaves the cell.
  viewport.addEventListener("scroll", () => placeBox(viewport), { passive: true });
  for (const type of ["scaled", "updated"]) document.addEventListener(type, () => placeBox(viewport));
  for (const type of ["wheel", "touchmove"]) {
    viewport.addEventListener(type, () => document.querySelector("#cell")?.blur(), { passive: true });
  }
}

/**
 * Puts the open box over its cell, and the close-up beside it.
 * @param {HTMLElement} viewport
 */
function placeBox(viewport) {
  const input = document.querySelector("#cell");
  const cell = input && cellOf(viewport, Number(input.dataset.row), Number(input.dataset.col));
  if (!cell) return;
  const [corner, side] = [input.parentElement.getBoundingClientRect(), Math.max(cell.side, 32)];
  const place = { left: cell.x - corner.left - side / 2, top: cell.y - corner.top - side / 2, width: side, height: side };
  for (const [name, pixels] of Object.entries(place)) input.style[name] = `${pixels}px`;
  const picture = document.querySelector("#overlay .close-up");
  if (!picture) return;
  picture.style.left = `${place.left > CLOSE_UP ? place.left - CLOSE_UP : place.left + side + 8}px`;
  picture.style.top = `${Math.max(0, place.top + (side - CLOSE_UP) / 2)}px`;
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
  Object.assign(input.dataset, { row: cell.row, col: cell.col });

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
  if (picture) overlay.append(picture);
  placeBox(viewport);
  input.focus({ preventScroll: true });
}
