// What a click on the result page does. Every row whose selector matches is run, from the top.
import { closeMenus, copyResult, revealCheck, unfoldTarget } from "./actions.js";
import { showAddress } from "./address.js";
import { holdUntilSaved, ignoreDoubleClick } from "./changes.js";
import { endFiltering, scrollListToTop } from "./filter.js";
import { leaveStatus } from "./focus.js";
import { followLink } from "./live.js";
import { moveToPoint } from "./pan.js";
import { selectClicked } from "./select.js";
import { zoomByButton } from "./zoom.js";

/** @type {[string, (element: HTMLElement, click: MouseEvent) => void][]} */
const CLICKS = [
  ["*", closeMenus],
  ["*", endFiltering],
  ["[data-change] button, [data-move] > button", ignoreDoubleClick],
  ["#open-check", revealCheck],
  ["#copy", copyResult],
  ["#overview", moveToPoint],
  ["[data-zoom]", zoomByButton],
  ["#clear", leaveStatus],
  // A click that selects is then marked as handled, so that the next row does not follow its link again.
  ["#viewport a, #results tbody a, #results tbody tr, .chips a", selectClicked],
  ["a[href^='?']", followLink],
  ["a[href^='#']", showAddress], // the browser is about to keep it for Back
  [".summary a[href^='#']", unfoldTarget],
  ["th a, .pager a", scrollListToTop],
];

export function enableClicks() {
  // While a change is being saved, this stops a click on its way down, and repeats it afterwards.
  document.addEventListener("click", holdUntilSaved, { capture: true });
  document.addEventListener("click", (click) => {
    for (const [selector, act] of CLICKS) {
      const element = click.target.closest(selector);
      if (element) act(element, click);
    }
  });
}
