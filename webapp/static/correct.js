// Corrects a letter where it stands, by filling in and sending the page's own form.

/** @param {HTMLElement} viewport */
export function enableCorrection(viewport) {
  const panel = document.querySelector("#correct");

  function begin(event) {
    const cell = cellAt(viewport, event);
    if (!cell) return;
    event.preventDefault();
    edit(cell, panel.querySelector("form"), viewport);
  }

  viewport.addEventListener("dblclick", begin);
  viewport.addEventListener("click", (event) => {
    const cell = event.defaultPrevented ? null : cellAt(viewport, event);
    if (cell && (panel.open || viewport.querySelector(`[data-doubt="${cell.row},${cell.col}"]`))) begin(event);
  });
}

/** @typedef {{row: number, col: number, letter: string, x: number, y: number, side: number}} Cell */

/**
 * @param {HTMLElement} viewport
 * @param {MouseEvent} event
 * @returns {Cell | null} The cell under the pointer, with its corner and side on the screen.
 */
function cellAt(viewport, event) {
  const frame = viewport.querySelector(".frame").getBoundingClientRect();
  const rows = viewport.querySelector(".letters").children;
  const side = frame.height / rows.length;
  const [down, across] = [event.clientY - frame.top, event.clientX - frame.left].map((gap) => Math.floor(gap / side));
  const letter = rows[down]?.children[across]?.textContent;
  if (letter === undefined) return null;
  const [row, col] = [Number(viewport.dataset.top) + down, Number(viewport.dataset.left) + across];
  return { row, col, letter, side, x: frame.left + across * side, y: frame.top + down * side };
}

/**
 * @param {Cell} cell
 * @param {HTMLFormElement} form
 * @param {HTMLElement} viewport
 */
function edit(cell, form, viewport) {
  const board = viewport.closest(".board");
  const origin = board.getBoundingClientRect();
  const side = Math.max(cell.side, 32);
  const inset = (cell.side - side) / 2 - board.clientLeft;
  const input = Object.assign(document.createElement("input"), { id: "cell", value: cell.letter.trim(), autocomplete: "off" });
  input.setAttribute("aria-label", `Letter at row ${cell.row + 1}, column ${cell.col + 1}`);
  const place = { left: cell.x - origin.left + inset, top: cell.y - origin.top + inset, width: side, height: side };
  for (const [name, pixels] of Object.entries(place)) input.style[name] = `${pixels}px`;

  const copy = () => (form.elements.letter.value = input.value);
  form.elements.row.value = cell.row + 1;
  form.elements.col.value = cell.col + 1;
  copy();
  input.addEventListener("input", () => {
    input.value = [...new Intl.Segmenter().segment(input.value)].at(-1)?.segment ?? "";
    copy();
  });
  input.addEventListener("blur", () => {
    if (!document.hasFocus()) return;
    // Leaving a changed cell keeps the change, as in a spreadsheet.
    if (input.value !== cell.letter.trim()) form.requestSubmit();
    input.remove();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") input.value = cell.letter.trim();
    else if (input.value === cell.letter.trim()) form.requestSubmit(); // confirms a doubtful letter
    viewport.focus({ preventScroll: true });
  });
  board.append(input);
  input.focus({ preventScroll: true });
  input.select();
}
