// Filters the table and the not-found list as the user types, and keeps the rows that matter on the screen.
import { change, shownState } from "./live.js";

const SMALL_SCREEN = matchMedia("(max-width: 58rem), (max-height: 30rem)"); // as in puzzle.css
const root = document.documentElement;

export function enableFilter() {
  for (const type of ["input", "submit"]) {
    document.addEventListener(type, (event) => {
      const form = event.target.closest("#filter");
      if (!form) return;
      event.preventDefault();
      change({ q: form.elements.q.value, page: null, missing: null, word: null, hit: null, near: null, finding: null, row: null, col: null });
      makeRoomForRows(form);
    });
  }
  followAppliedFilter();
  // What is scrolled to must clear the board, whose height depends on the grid and the status.
  const board = document.querySelector(".board");
  new ResizeObserver(() => root.style.setProperty("--board-height", `${board.offsetHeight}px`)).observe(board);
}

/** A change or Back may end the filter. Text that could not be sent stays, to be tried again. */
function followAppliedFilter() {
  let hasFailed = false;
  document.addEventListener("failed", () => (hasFailed = true));
  document.addEventListener("updated", () => {
    const [box, applied] = [document.querySelector("#filter [name=q]"), shownState().q ?? ""];
    if (box && !hasFailed && box.value !== applied) box.value = applied;
    hasFailed = false;
  });
}

/**
 * The board and a phone's keyboard would fill the screen between them, so the board scrolls away meanwhile.
 * @param {HTMLFormElement} form
 */
function makeRoomForRows(form) {
  const results = form.parentElement;
  root.classList.add("filtering");
  results.querySelector(".scroller").scrollTo(0, 0);
  results.scrollIntoView({ block: SMALL_SCREEN.matches ? "start" : "nearest" });
}

/**
 * Brings the board back after a click. Sooner, when the box loses the focus, it would get in that click's way.
 * @param {Element} clicked
 */
export function endFiltering(clicked) {
  if (!root.classList.contains("filtering") || clicked.closest("#filter")) return;
  root.classList.remove("filtering");
  if (clicked.closest(".panel :is(a, button, summary, tr)")) revealTop(clicked);
}

/**
 * A new order or page is read from its top.
 * @param {Element} link
 */
export function scrollListToTop(link) {
  const list = link.closest("[data-live]");
  if (!list) return;
  document.addEventListener("updated", () => {
    list.querySelector(".scroller, .chips").scrollTo(0, 0);
    revealTop(list);
  }, { once: true });
}

/**
 * Scrolls back to the element's top, if that is above the screen or behind the board.
 * @param {Element} element
 */
function revealTop(element) {
  if (element.getBoundingClientRect().top < parseFloat(getComputedStyle(element).scrollMarginTop)) element.scrollIntoView();
}
