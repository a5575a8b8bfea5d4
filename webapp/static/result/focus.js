// Keeps the keyboard's place. A word's controls stand by the grid, which is the whole table away from the lists.

/** @type {HTMLElement | null} The entry of a list from which the focus went to its word's controls. */
let opener = null;

/**
 * Goes to the ways to mend a word that was chosen by keyboard in the not-found list or the check.
 * @param {HTMLElement} link
 * @param {MouseEvent} click
 * @param {Promise<boolean>} shown Whether the page has come to show the word.
 */
export async function focusRemedy(link, click, shown) {
  opener = null;
  const isByKeyboard = click.detail === 0;
  if (!isByKeyboard || !link.closest("#missing, #check") || !(await shown) || document.activeElement !== link) return;
  const remedy = document.querySelector("#status :is(.button.small, summary)");
  if (!remedy) return;
  opener = link;
  remedy.focus();
}

/** Leaves the selection's controls, which are about to go or to become others. */
export function leaveStatus() {
  if (opener && isShown(opener)) opener.focus();
  else focusGrid();
  opener = null;
}

/**
 * Redraws. If that takes away what had the focus, the first link of the same part gets it, or else the grid.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const part = focused.closest("#missing, #check, #table");
  redraw();
  if (isShown(focused)) return;
  const link = part?.querySelector("a[href]");
  if (link && isShown(link)) link.focus({ preventScroll: true });
  else focusGrid();
}

function focusGrid() {
  document.querySelector("#viewport").focus({ preventScroll: true });
}

/** @param {Element} element */
function isShown(element) {
  return element.getClientRects().length > 0;
}
