// Moves the window on a huge grid.
import { change } from "./live.js";

const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEY_STEP = 4;
const SHIFT_KEY_STEP = 20;

/** The cell that the window was last asked to centre on, counted as on the rulers. */
let [row, col] = [0, 0];

/** @param {string} name */
const read = (name) => Number(document.querySelector("#viewport").dataset[name]);
const runsLeftwards = () => Boolean(document.querySelector(".leftwards"));

/**
 * @param {number} newRow
 * @param {number} newCol
 */
function moveTo(newRow, newCol) {
  const within = (value, count) => Math.min(Math.max(0, Math.round(value) - read("origin")), count - 1) + read("origin");
  const target = [within(newRow, read("rows")), within(newCol, read("cols"))];
  if (target[0] === row && target[1] === col) return;
  [row, col] = target;
  change({ row, col });
}

/**
 * Moves the window to where the overview was clicked.
 * @param {Element} overview
 * @param {MouseEvent} click
 */
export function moveToPoint(overview, click) {
  const box = overview.getBoundingClientRect();
  const across = runsLeftwards() ? box.right - click.clientX : click.clientX - box.left;
  moveTo(((click.clientY - box.top) / box.height) * read("rows"), (across / box.width) * read("cols"));
}

/** @param {HTMLElement} viewport */
export function enablePanning(viewport) {
  const rightwards = () => (runsLeftwards() ? -1 : 1); // the grid may be flipped at any time
  const takeShownPlace = () => ([row, col] = [read("row"), read("col")]);
  let drag = null;
  takeShownPlace();
  document.addEventListener("updated", takeShownPlace);

  viewport.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey) return;
    event.preventDefault();
    const [down, across] = KEYS[event.key].map((sign) => sign * (event.shiftKey ? SHIFT_KEY_STEP : KEY_STEP));
    moveTo(row + down, col + across * rightwards());
  });

  viewport.addEventListener("pointerdown", (event) => {
    const cell = viewport.querySelector(".frame").getBoundingClientRect().height / viewport.querySelector(".letters").children.length;
    drag = { x: event.clientX, y: event.clientY, row, col, cell, moved: false };
  });
  viewport.addEventListener("pointermove", (event) => {
    if (!drag || !event.buttons) return;
    const [down, across] = [(drag.y - event.clientY) / drag.cell, (drag.x - event.clientX) / drag.cell];
    if (!drag.moved && Math.hypot(down, across) < 0.5) return;
    drag.moved = true;
    viewport.setPointerCapture(event.pointerId);
    moveTo(drag.row + down, drag.col + across * rightwards());
  });
  viewport.addEventListener("dragstart", (event) => event.preventDefault());
  viewport.addEventListener("click", (event) => drag?.moved && event.preventDefault());
}
