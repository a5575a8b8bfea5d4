// Marks a selection at once, before the server's answer confirms it, and previews one under the pointer.
import { focusRemedy, leaveStatus } from "./focus.js";
import { change, follow, isPlain, shownState } from "./live.js";
import { revealSelection } from "./zoom.js";

const NOTHING = { word: "", hit: "" };
let cameFromGrid = false;
let wasSaved = false;
let shownWord = shownState().word;
/** The selection that was last brought into view. */
let revealed = "";

/** @param {HTMLElement} viewport */
export function enableSelection(viewport) {
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    const clear = document.querySelector("#clear");
    mark("data-selected", NOTHING);
    if (event.target.closest("#status")) leaveStatus();
    if (clear) follow(clear, NOTHING);
    else change(NOTHING);
  });
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, (event) => {
      const link = event.pointerType === "touch" ? null : selectingLink(event.target);
      mark("data-preview", link ? choiceOf(link) : NOTHING);
    });
  }
  document.addEventListener("failed", () => mark("data-selected", { ...NOTHING, ...shownState() }));
  document.addEventListener("saved", () => (wasSaved = true));
  document.addEventListener("updated", () => {
    const { word, hit, near, letters, finding } = shownState();
    const isNearMiss = Boolean(viewport.querySelector("[data-near-miss]")); // mending one gives the grid its room back
    const choice = JSON.stringify([word, hit, near, letters, finding, isNearMiss]);
    // A word that was added or respelt may be anywhere in the table.
    if (wasSaved && word !== shownWord) document.querySelector("#results tr[data-selected]")?.scrollIntoView({ block: "nearest" });
    if (choice !== revealed) revealSelection(viewport);
    if (cameFromGrid) revealRow();
    [cameFromGrid, wasSaved, revealed, shownWord] = [false, false, choice, word];
  });
  // The browser restores its scroll position as the page loads, and a turned phone lays it out anew.
  addEventListener("pageshow", () => requestAnimationFrame(() => revealSelection(viewport)));
  matchMedia("(orientation: portrait)").addEventListener("change", () => revealSelection(viewport));
  revealSelection(viewport);
  revealRow();
}

/**
 * @param {Element} target
 * @returns {Element | null} The link that a click there follows; anywhere on a row is its hit's.
 */
function selectingLink(target) {
  const link = target.closest("#viewport a, #results tbody a, .chips a");
  return link ?? target.closest("#results tbody tr")?.querySelector(".place") ?? null;
}

/**
 * @param {Element} link
 * @returns {{word: string, hit: string}}
 */
function choiceOf(link) {
  const state = new URLSearchParams(link.getAttribute("href"));
  return { word: state.get("word") ?? "", hit: state.get("hit") ?? "" };
}

/**
 * @param {Element} part The link or the table's row that was clicked.
 * @param {MouseEvent} click
 */
export function selectClicked(part, click) {
  const link = selectingLink(part);
  if (!link || click.defaultPrevented || !isPlain(click)) return;
  click.preventDefault();
  if (click.detail > 1 && link.closest("#viewport")) return; // the first click may have zoomed another word under the pointer
  cameFromGrid = Boolean(link.closest("#viewport"));
  revealed = "";
  mark("data-selected", choiceOf(link));
  focusRemedy(link, click, follow(link, choiceOf(link)));
}

/**
 * @param {string} attribute
 * @param {{word: string, hit: string}} choice
 */
function mark(attribute, { word, hit }) {
  for (const element of document.querySelectorAll("#viewport [data-hit], #results tbody tr")) {
    const { dataset } = element;
    element.toggleAttribute(attribute, dataset.word === word && (!hit || hit === (dataset.hit ?? dataset.key)));
  }
}

/** Scrolls the table's own box to the selected row, and leaves the page where it is. */
function revealRow() {
  const row = document.querySelector("#results tr[data-selected]");
  if (!row) return;
  const box = row.closest(".scroller");
  const [inner, outer] = [row.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.top < outer.top + box.querySelector("thead").offsetHeight || inner.bottom > outer.bottom) {
    box.scrollBy(0, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
  }
}
