// The menus, and their buttons.
import { copyFrom } from "../copy.js";
import { showTrouble } from "./trouble.js";

const openMenus = () => document.querySelectorAll(".menu[open]");

export function enableActions() {
  // What unfolds at the end of a long menu may lie below the screen's edge.
  document.addEventListener("toggle", ({ target }) => target.matches(".menu [open]") && target.scrollIntoView({ block: "nearest" }), true);
  document.addEventListener("toggle", ({ target }) => target.matches("#status [open]") && target.querySelector("input:not([type=hidden])")?.focus(), true);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && openMenus().length) {
      event.preventDefault();
      openMenus().forEach(closeMenu);
    }
  });
}

/**
 * Closes every menu, unless the click was inside it and not on one of its entries.
 * @param {Element} clicked
 */
export function closeMenus(clicked) {
  for (const menu of openMenus()) {
    if (!menu.contains(clicked) || clicked.closest("li :is(a, button)")) closeMenu(menu);
  }
}

/** @param {HTMLDetailsElement} menu */
function closeMenu(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus({ preventScroll: true });
  menu.open = false;
}

/** Scrolls to the check, once it has arrived. */
export function revealCheck() {
  document.addEventListener("updated", () => document.querySelector("#check").scrollIntoView({ block: "nearest" }), { once: true });
}

/** @param {HTMLElement} button */
export function copyResult(button) {
  copyFrom(button.dataset.copy).catch(() => showTrouble("The result was not copied. Try again, or download it.", null));
}

/** @param {Element} link One to a warning, which is folded. */
export function unfoldTarget(link) {
  document.querySelector(`details${link.getAttribute("href")}`)?.setAttribute("open", "");
}
