// Moves the window on a huge grid.
import { change } from "./live.js";

const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEY_STEP = 4;
const SHIFT_KEY_STEP = 20;

/** @param {HTMLElement} viewport */
export function enablePanning(viewport) {
  const read = (name) => Number(viewport.dataset[name]);
  const within = (value, most) => Math.min(Math.max(0, Math.round(value) - read("origin")), most - 1) + read("origin");
  let [row, col] = [read("row"), read("col")];
  let drag = null;
  const rightwards = viewport.closest(".leftwards") ? -1 : 1;

  function moveTo(newRow, newCol) {
    const target = [within(newRow, read("rows")), within(newCol, read("cols"))];
    if (target[0] === row && target[1] === col) return;
    [row, col] = target;
    change({ row, col });
  }

  document.addEventListener("updated", () => ([row, col] = [read("row"), read("col")]));

  viewport.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey) return;
    event.preventDefault();
    const [down, across] = KEYS[event.key].map((sign) => sign * (event.shiftKey ? SHIFT_KEY_STEP : KEY_STEP));
    moveTo(row + down, col + across * rightwards);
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
    moveTo(drag.row + down, drag.col + across * rightwards);
  });
  viewport.addEventListener("dragstart", (event) => event.preventDefault());
  viewport.addEventListener("click", (event) => drag?.moved && event.preventDefault());

  document.addEventListener("click", (event) => {
    const box = event.target.closest("#overview")?.getBoundingClientRect();
    if (!box) return;
    moveTo(((event.clientY - box.top) / box.height) * read("rows"), (Math.abs(event.clientX - (rightwards > 0 ? box.left : box.right)) / box.width) * read("cols"));
  });
}
