// Recent puzzles live in this browser's storage; the server never lists them.
import { guardAgainstBack, isDeleted } from "./deleted.js";

const KEY = "wordsearch.recent";
const MOST = 500;
const FIRST_SHOWN = 5;

/**
 * One version of a puzzle. Entries of earlier releases have only a path, a title and a size.
 * `number` is where a book was left, and `progress` how far its game had come then.
 * @typedef {{path: string, title: string, size: string, facts?: string, family?: string, created?: string,
 *   number?: string, progress?: string}} Entry
 */

export function keepRecent() {
  guardAgainstBack();
  remember();
  for (const type of ["saved", "updated"]) document.addEventListener(type, remember);
  document.addEventListener("click", (click) => {
    if (click.target.closest("#unlist")) save(load().filter(({ family }) => family !== shownEntry().family));
  });
  if (document.querySelector("[data-gone]")) forgetIfDeleted(location.pathname.replace(/~\d+$/, ""));

  const section = document.querySelector("#recent");
  if (!section) return;
  const show = enableList(section);
  const family = document.querySelector("[data-deleted-from]")?.dataset.deletedFrom;
  if (family) forgetDeleted(family).then(show);
}

/** @returns {Entry | undefined} */
function shownEntry() {
  return document.querySelector("#recent-entry")?.dataset;
}

/** All versions of a puzzle have one game, so those with hidden answers are brought up to date together. */
function remember() {
  const entry = shownEntry();
  if (!entry) return;
  const { family, title, size, number, progress } = entry;
  const isSameGame = (other) => other.family === family && other.progress && progress;
  save(joined([{ ...entry }], load().map((other) => (isSameGame(other) ? { ...other, title, size, number, progress } : other))));
}

/** @param {string} path */
function forget(path) {
  save(load().filter((entry) => entry.path !== path));
}

/** @param {string} family */
function forgetDeleted(family) {
  const versions = load().filter((entry) => entry.family === family);
  return Promise.all(versions.map(({ path }) => forgetIfDeleted(path)));
}

/** @param {string} path */
async function forgetIfDeleted(path) {
  if (load().some((entry) => entry.path === path) && (await isDeleted(path))) forget(path);
}

/**
 * @param {HTMLElement} section
 * @returns {() => void} Draws the list anew.
 */
function enableList(section) {
  const all = section.querySelector("[data-all]");
  const [clear, undo] = [section.querySelector("[data-clear]"), section.querySelector("[data-undo]")];
  let most = FIRST_SHOWN;
  /** @type {Entry[]} Only this page remembers them, so that a cleared list is gone once it is left. */
  let cleared = [];
  const show = () => {
    const puzzles = families(load());
    section.querySelector("ul").replaceChildren(...puzzles.slice(0, most).map(familyItem));
    section.hidden = !puzzles.length && !cleared.length;
    clear.parentElement.hidden = !puzzles.length;
    undo.parentElement.hidden = !cleared.length;
    all.textContent = `Show all ${puzzles.length}`;
    all.hidden = puzzles.length <= most;
  };
  all.addEventListener("click", () => {
    most = MOST;
    show();
    section.querySelector("ul").children[FIRST_SHOWN]?.querySelector("a").focus();
  });
  clear.addEventListener("click", () => {
    cleared = joined(load(), cleared);
    save([]);
    show();
    undo.focus();
  });
  undo.addEventListener("click", () => {
    save(joined(load(), cleared)); // another tab may have opened a puzzle since
    cleared = [];
    show();
    section.querySelector("a")?.focus();
  });
  addEventListener("pagehide", () => (cleared = []));
  addEventListener("pageshow", (event) => event.persisted && show());
  addEventListener("storage", show);
  show();
  return show;
}

/**
 * @param {Entry[]} newer
 * @param {Entry[]} older
 * @returns {Entry[]} Both, with each version once.
 */
function joined(newer, older) {
  return [...newer, ...older.filter((entry) => !newer.some(({ path }) => path === entry.path))];
}

/**
 * @param {Entry[]} entries
 * @returns {Entry[][]} The versions of each puzzle, the latest first.
 */
function families(entries) {
  const groups = new Map();
  for (const entry of entries) {
    const family = entry.family ?? entry.path;
    groups.set(family, [...(groups.get(family) ?? []), entry]);
  }
  return [...groups.values()].map((versions) => versions.sort((a, b) => b.created - a.created));
}

/** @param {Entry[]} versions */
function familyItem([latest, ...earlier]) {
  const element = item(latest);
  if (earlier.length) {
    const summary = make("summary", `${earlier.length} earlier version${earlier.length > 1 ? "s" : ""}`);
    element.append(make("details", summary, make("ul", ...earlier.map(item))));
  }
  return element;
}

/** @param {Entry} entry */
function item({ path, title, size, facts, created, number, progress }) {
  const time = created && new Date(created * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const lines = [[time], [size, facts], [number && `Puzzle ${number}`, progress]].map((parts) => parts.filter(Boolean).join(" · ")).filter(Boolean);
  const href = number > 1 ? `${path}~${number}` : path;
  return make("li", Object.assign(make("a", title), { href, dir: "auto" }), ...lines.map((line) => make("small", line)));
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @returns {Entry[]} */
function load() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY))];
  } catch {
    return [];
  }
}

/** @param {Entry[]} entries */
function save(entries) {
  try {
    localStorage.setItem(KEY, JSON.stringify(entries.slice(0, MOST)));
  } catch {
    // Storage may be switched off, and the list is only a convenience.
  }
}
