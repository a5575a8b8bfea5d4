// The moves that the server has not confirmed. They outlast the page, and any tab with the game may send them.

const PREFIX = "wordsearch.move.";
const SENT_KEY = "wordsearch.sent"; // when any tab last had a move confirmed
const OLD_KEY = "wordsearch.progress";

/** @typedef {{id: string, path: string, family: string, fields: Record<string, string>}} Move */

/** @type {Map<string, Move>} This page's own, since storage may be switched off. */
const own = new Map();
let latest = 0;

/**
 * @param {string} family
 * @returns {Move[]} The oldest first.
 */
export function unsent(family) {
  const stored = withStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => JSON.parse(localStorage[key])));
  const all = new Map([...(stored ?? []).map((move) => [move.id, move]), ...own]);
  return [...all.values()].filter((move) => move.family === family).sort((one, other) => (one.id < other.id ? -1 : 1));
}

/** @returns {string} One that sorts after the earlier ones. */
export function newId() {
  latest = Math.max(latest + 1, Date.now());
  return `${latest}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

/** @param {Move} move It has a key of its own, so that two tabs cannot overwrite each other's. */
export function keep(move) {
  own.set(move.id, move);
  withStorage(() => localStorage.setItem(PREFIX + move.id, JSON.stringify(move)));
}

/** @param {Move} move */
export function drop(move) {
  own.delete(move.id);
  withStorage(() => localStorage.removeItem(PREFIX + move.id));
  withStorage(() => localStorage.setItem(SENT_KEY, Date.now()));
}

/** @param {() => void} act Called when another tab has sent a move, also if that was while this page loaded. */
export function whenSentElsewhere(act) {
  addEventListener("storage", ({ key }) => key === SENT_KEY && act());
  if (withStorage(() => localStorage[SENT_KEY]) >= performance.timeOrigin) act();
}

/**
 * Hands over the marks that a release before store format 4 kept in this browser, and then forgets them.
 * @param {string} name How their names start.
 * @param {(found: string) => void} take
 */
export function handOverOldMarks(name, take) {
  const games = withStorage(() => [...new Map(JSON.parse(localStorage.getItem(OLD_KEY)))]) ?? [];
  const these = games.filter(([each]) => each.startsWith(name));
  const others = games.filter((game) => !these.includes(game));
  if (!these.length) return;
  these.forEach(([, found]) => take(found));
  withStorage(() => (others.length ? localStorage.setItem(OLD_KEY, JSON.stringify(others)) : localStorage.removeItem(OLD_KEY)));
}

/**
 * @template T
 * @param {() => T} job
 * @returns {T | undefined} Nothing if storage is off or full.
 */
function withStorage(job) {
  try {
    return job();
  } catch {
    return undefined;
  }
}
