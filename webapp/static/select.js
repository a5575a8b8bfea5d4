// Marks a selection at once, before the server's answer confirms it, and previews one under the pointer.
import { change, follow, isPlain } from "./live.js";

const NOTHING = { word: "", hit: "" };

/** @param {HTMLElement} viewport */
export function enableSelection(viewport) {
  let toReveal = null;

  document.addEventListener("click", (event) => {
    const link = selectingLink(event.target);
    if (!link || event.defaultPrevented || !isPlain(event)) return;
    event.preventDefault();
    toReveal = viewport.contains(link) ? "#results tr[data-selected]" : "#grid [data-selected], #grid .rings circle";
    select(link);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    const clear = document.querySelector("#clear");
    mark("data-selected", NOTHING);
    if (clear) follow(clear, NOTHING);
    else change(NOTHING);
  });
  document.querySelector("#status").addEventListener("click", (event) => {
    if (event.target.id === "clear") viewport.focus({ preventScroll: true }); // the link is about to go
  });
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, (event) => {
      const link = event.pointerType === "touch" ? null : selectingLink(event.target);
      mark("data-preview", link ? choiceOf(link) : NOTHING);
    });
  }
  document.addEventListener("updated", () => {
    if (toReveal) reveal(document.querySelector(toReveal));
    // On a low screen the grid is not held in view, so the page goes to it.
    if (toReveal?.startsWith("#grid") && viewport.getBoundingClientRect().bottom < 100) viewport.scrollIntoView();
    toReveal = null;
  });
  reveal(document.querySelector("#results tr[data-selected]"));
}

/**
 * @param {Element} target
 * @returns {Element | null} The link that a click there follows; anywhere on a row is its hit's.
 */
function selectingLink(target) {
  const link = target.closest("#grid a, #results tbody a, .chips a");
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

/** @param {Element} link */
function select(link) {
  mark("data-selected", choiceOf(link));
  follow(link, choiceOf(link));
}

/**
 * @param {string} attribute
 * @param {{word: string, hit: string}} choice
 */
function mark(attribute, { word, hit }) {
  for (const element of document.querySelectorAll("#grid [data-hit], #results tbody tr")) {
    const { dataset } = element;
    element.toggleAttribute(attribute, dataset.word === word && (!hit || hit === (dataset.hit ?? dataset.key)));
  }
}

/**
 * Scrolls the element's own box to it, and leaves the page where it is.
 * @param {Element | null} element
 */
function reveal(element) {
  const box = element?.closest(".scroller, #viewport");
  if (!box) return;
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const header = box.querySelector("thead")?.offsetHeight ?? 0;
  const across = inner.left < outer.left || inner.right > outer.right;
  const down = inner.top < outer.top + header || inner.bottom > outer.bottom;
  box.scrollBy(
    across ? (inner.left + inner.right - outer.left - outer.right) / 2 : 0,
    down ? (inner.top + inner.bottom - outer.top - outer.bottom) / 2 : 0,
  );
}
