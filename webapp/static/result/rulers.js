// The numbers of the rows and columns in view. A zoomed grid's own would scroll away, so these stand in its border.
import { CELL, centresOf, innerFrame } from "./cells.js";

const CROWDED = 15; // pixels from one number to the next, below which only every fifth is shown

/** @param {HTMLElement} viewport */
export function enableRulers(viewport) {
  const draw = () => document.querySelector("#rulers").replaceChildren(...numbers(viewport));
  viewport.addEventListener("scroll", draw, { passive: true });
  for (const type of ["scaled", "updated"]) document.addEventListener(type, draw);
  addEventListener("resize", draw);
  draw();
}

/**
 * @param {HTMLElement} viewport
 * @returns {HTMLElement[]}
 */
function numbers(viewport) {
  const grid = viewport.querySelector(":scope > #grid");
  if (!grid || !document.documentElement.classList.contains("zoomed")) return [];
  const [toScreen, frame] = [grid.getScreenCTM(), innerFrame(viewport)];
  const corner = document.querySelector("#rulers").getBoundingClientRect();
  const rows = grid.querySelector(".letters").children;
  const step = CELL * toScreen.a < CROWDED ? 5 : 1;
  const labels = [];

  function add(kind, index, x, y) {
    const number = index + Number(viewport.dataset.origin);
    if (number % step) return;
    const label = Object.assign(document.createElement("span"), { className: kind, textContent: number });
    Object.assign(label.style, { left: `${x - corner.left}px`, top: `${y - corner.top}px` });
    labels.push(label);
  }

  centresOf(grid, 1, rows[0].children.length).forEach((centre, across) => {
    const { x } = centre.matrixTransform(toScreen);
    if (x >= frame.left && x <= frame.right) add("col", Number(viewport.dataset.left) + across, x, frame.top - viewport.clientTop / 2);
  });
  centresOf(grid, rows.length, 1).forEach((centre, down) => {
    const { y } = centre.matrixTransform(toScreen);
    if (y >= frame.top && y <= frame.bottom) add("row", Number(viewport.dataset.top) + down, frame.left - viewport.clientLeft / 2, y);
  });
  return labels;
}
