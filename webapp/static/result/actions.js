// The menus, and their buttons.
import { showWork } from "../busy.js";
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
export async function copyResult(button) {
  const text = fetch(button.dataset.copy).then((response) => (response.ok ? response.text() : Promise.reject(new Error())));
  try {
    if (window.ClipboardItem && navigator.clipboard) {
      // Safari allows the write only during the click, so it is handed the text as a promise.
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text.then((all) => new Blob([all], { type: "text/plain" })) })]);
    } else {
      copyBySelecting(await text);
    }
    showWork("Copied");
    setTimeout(showWork, 1500, "");
  } catch {
    showTrouble("The result was not copied. Download it instead.", null);
  }
}

/**
 * The only way on plain http, where browsers have no clipboard object.
 * @param {string} text
 */
function copyBySelecting(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "off-screen" });
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (!isCopied) throw new Error();
}
