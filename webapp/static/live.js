// Follows the page's state links without a reload. The server still draws everything.
import { showWork } from "./busy.js";

const SLOW_MS = 300;
let shown = new URLSearchParams(location.search);
let wanted = shown;
/** @type {Promise<void> | null} */
let updating = null;

export function enableLiveLinks() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='?']");
    if (!link || event.defaultPrevented || !isPlain(event)) return;
    event.preventDefault();
    follow(link, link.closest("th, #table .pager") ? { hit: "" } : {}); // a selected hit would hold the table on its page
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-state]")) return;
    event.preventDefault();
    change(Object.fromEntries(new FormData(event.target)));
  });
}

/**
 * @param {MouseEvent} click
 * @returns {boolean} Whether it is not meant to open another tab or window.
 */
export function isPlain(click) {
  return !(click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);
}

/**
 * Applies only what the link changes, so a click made while an update is on its way keeps both.
 * @param {Element} link
 * @param {Record<string, string>} [certain] What to set even if the link seems not to change it.
 */
export function follow(link, certain = {}) {
  const target = new URLSearchParams(link.getAttribute("href"));
  const names = [...target.keys(), ...shown.keys()].filter((name) => target.get(name) !== shown.get(name));
  return change({ ...Object.fromEntries(names.map((name) => [name, target.get(name)])), ...certain });
}

/**
 * @param {Record<string, string | number | null>} changes Empty values leave the address.
 * @returns {Promise<void>} Settles when the page shows the latest state.
 */
export function change(changes) {
  wanted = new URLSearchParams(wanted);
  for (const [name, value] of Object.entries(changes)) {
    if (value) wanted.set(name, value);
    else wanted.delete(name);
  }
  updating ??= catchUp();
  return updating;
}

async function catchUp() {
  const slow = setTimeout(showWork, SLOW_MS, "Working…");
  document.querySelector("main").setAttribute("aria-busy", "true");
  try {
    while (shown !== wanted) await show(wanted);
    document.dispatchEvent(new Event("updated"));
  } catch {
    location.assign(address(wanted)); // the server's own page explains what went wrong
  } finally {
    clearTimeout(slow);
    showWork("");
    document.querySelector("main").removeAttribute("aria-busy");
    updating = null;
  }
}

/** @param {URLSearchParams} state */
async function show(state) {
  const response = await fetch(address(state));
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) morph(part, fresh.getElementById(part.id));
  shown = state;
  history.replaceState(null, "", address(state)); // not pushed: Back is kept for undoing edits
}

/** @param {URLSearchParams} state */
function address(state) {
  return location.pathname + (state.size ? `?${state}` : "");
}

/**
 * Makes a node equal to a fresh one in place, which keeps focus and scroll positions.
 * @param {Node} node
 * @param {Node} fresh
 */
function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeName !== fresh.nodeName || !(node instanceof Element)) {
    node.replaceWith(fresh);
    return;
  }
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  if (node instanceof HTMLInputElement) node.value = fresh.value;
  const [children, freshChildren] = [[...node.childNodes], [...fresh.childNodes]];
  freshChildren.forEach((child, index) => (children[index] ? morph(children[index], child) : node.append(child)));
  children.slice(freshChildren.length).forEach((child) => child.remove());
}
