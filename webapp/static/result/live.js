// Follows the page's state links and sends its changes without a reload, one at a time. The server draws everything.
import { showWork } from "../busy.js";
import { morph } from "../morph.js";
import { refusalIn } from "../refusal.js";
import { pushAddress, replaceAddress } from "./address.js";
import { keepingFocus } from "./focus.js";
import { dismissTrouble, showTrouble } from "./trouble.js";

const SLOW_MS = 300;
const FINAL = [400, 404, 409, 413, 422]; // any other refusal may pass, as when a phone has scanned the code again
let path = location.pathname;
let shown = new URLSearchParams(location.search);
/** @type {Record<string, string | number | null>} What the user has asked for and the page does not show yet. */
let pending = {};
let queue = Promise.resolve([]);
let waiting = 0;

export function enableLiveLinks() {
  if (!decodeURIComponent(path).endsWith(document.body.dataset.path)) location.reload(); // Back came before the scripts
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-state]")) return;
    event.preventDefault();
    change(Object.fromEntries(new FormData(event.target)));
  });
  addEventListener("popstate", () => {
    if (location.pathname !== path) location.reload(); // Back undoes a change
    else change(changesTo(location.search)); // a link within the page leaves an entry too, with the state of its time
  });
}

/**
 * @param {Element} link
 * @param {MouseEvent} click
 */
export function followLink(link, click) {
  if (click.defaultPrevented || !isPlain(click)) return;
  click.preventDefault();
  follow(link, link.closest("th, #table .pager") ? { hit: "" } : {}); // a selected hit would hold the table on its page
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
  return change({ ...changesTo(link.getAttribute("href")), ...certain });
}

/**
 * @param {string} query
 * @returns {Record<string, string | null>} The parts in which it differs from the state that is shown.
 */
function changesTo(query) {
  const target = new URLSearchParams(query);
  const names = [...target.keys(), ...shown.keys()].filter((name) => target.get(name) !== shown.get(name));
  return Object.fromEntries(names.map((name) => [name, target.get(name)]));
}

/**
 * @param {Record<string, string | number | null>} changes "" and null leave the address.
 * @returns {Promise<boolean>} Whether the page now shows them.
 */
export function change(changes) {
  Object.assign(pending, changes);
  return inTurn(orTrouble("The page was not updated.", () => change(changes), async () => {
    const [state, taken] = [new URLSearchParams(shown), Object.entries(pending)];
    pending = {};
    if (!taken.length) return;
    for (const [name, value] of taken) {
      if (value === "" || value === null) state.delete(name);
      else state.set(name, value);
    }
    show((await load(address(path, state))).page, state);
  }));
}

/** Draws the same state again, because what is stored has changed. */
export function redraw() {
  return inTurn(orTrouble("The page was not updated.", redraw, async () => show((await load(address(path, shown))).page, shown)));
}

/**
 * @param {Document} page
 * @param {URLSearchParams} state
 */
export function show(page, state) {
  keepingFocus(() => document.querySelectorAll("[data-live]").forEach((part) => morph(part, page.getElementById(part.id))));
  shown = state;
  if (location.pathname === path) replaceAddress(address(path, shown)); // Back is kept for undoing changes
}

/**
 * Sends a change to the latest version of the puzzle, and shows the version that it makes.
 * @param {string} action The last part of the form's address.
 * @param {Record<string, string | number>} fields
 * @returns {Promise<boolean>} Whether it was saved.
 */
export function save(action, fields) {
  dismissTrouble(); // an earlier "not saved" would seem to speak of this change
  return inTurn(orTrouble("The change was not saved.", () => save(action, fields), async () => {
    const { page, url } = await load(address(`${path}/${action}`, shown), { method: "POST", body: new URLSearchParams(fields) });
    keepingFocus(() => morph(document.querySelector("main"), page.querySelector("main")));
    document.querySelector("main").setAttribute("aria-busy", "true");
    [path, shown] = [url.pathname, url.searchParams];
    pushAddress(address(path, shown));
    document.dispatchEvent(new Event("saved"));
  }));
}

/**
 * @template T
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export function inTurn(job) {
  const main = document.querySelector("main");
  waiting += 1;
  main.setAttribute("aria-busy", "true");
  const done = queue.then(async () => {
    const slow = setTimeout(showWork, SLOW_MS, "Working…");
    try {
      return await job();
    } finally {
      clearTimeout(slow);
      showWork("");
      if (--waiting === 0) {
        document.dispatchEvent(new Event("updated"));
        main.removeAttribute("aria-busy");
      }
    }
  });
  queue = Promise.allSettled([done]);
  return done;
}

/**
 * @param {string} failure What to say if the job fails.
 * @param {() => void} retry
 * @param {() => Promise<void>} job
 * @returns {() => Promise<boolean>} Does the job, and tells whether it succeeded.
 */
function orTrouble(failure, retry, job) {
  return () => job().then(() => true, (error) => {
    showTrouble(`${failure} ${error.message}`, error.isFinal ? null : retry);
    document.dispatchEvent(new Event("failed"));
    return false;
  });
}

/**
 * @param {string} from
 * @param {RequestInit} [settings]
 * @returns {Promise<{page: Document, url: URL}>} Rejects with the server's own explanation, if there is one.
 */
export async function load(from, settings) {
  let response, answer;
  try {
    response = await fetch(from, settings);
    answer = await (response.ok ? response.text() : refusalIn(response));
  } catch {
    throw new Error("The server cannot be reached.");
  }
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status, isFinal: FINAL.includes(response.status) });
  const url = new URL(response.headers.get("Content-Location") ?? "", response.url);
  return { page: new DOMParser().parseFromString(answer, "text/html"), url };
}

/**
 * @param {string} base
 * @param {URLSearchParams} state
 */
function address(base, state) {
  return String(state) ? `${base}?${state}` : base;
}

/** @returns {Record<string, string>} The state that the page shows. */
export function shownState() {
  return Object.fromEntries(shown);
}

/** @returns {string} The address of the version that the page shows. */
export function shownPath() {
  return path;
}
