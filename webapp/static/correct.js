// Corrects a letter where it stands.
import { send } from "./changes.js";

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
}

/**
 * @param {HTMLElement} viewport
 * @param {MouseEvent} event
 * @returns {Cell | null} The cell under the pointer, with its middle and side on the screen.
 */
function cellAt(viewport, event) {
  const frame = viewport.querySelector(".frame").getBoundingClientRect();
  const rows = viewport.querySelector(".letters").children;
  const side = frame.height / rows.length;
  const [down, across] = [event.clientY - frame.top, event.clientX - frame.left].map((gap) => Math.floor(gap / side));
  const letter = rows[down]?.children[across]?.textContent.trim();
  if (letter === undefined) return null;
  const [row, col] = [Number(viewport.dataset.top) + down, Number(viewport.dataset.left) + across];
  return { row, col, letter, side, x: frame.left + (across + 0.5) * side, y: frame.top + (down + 0.5) * side };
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
    input.remove();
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
  input.focus({ preventScroll: true });
}
