// Keeps each game's progress in this browser too, for a return by a link that has none: from Recent, or within a book.
import { change, shownState } from "../result/live.js";

const KEY = "wordsearch.progress";
const MOST = 200;
const PARTS = ["found", "trace", "tick", "untick", "again"];

export function keepProgress() {
  const kept = new Map(load()).get(shown().game);
  if (!kept) remember();
  else if (!PARTS.some((part) => part in shownState())) change({ found: kept });
  let last = shown();
  document.addEventListener("updated", () => {
    // A failed update, or one that only turns a page, must not overwrite what another tab has kept.
    if (shown().found !== last.found || shown().game !== last.game) remember();
    last = shown();
  });
}

/** @returns {{game: string, found: string}} */
function shown() {
  const { game, found } = document.querySelector("#hints").dataset;
  return { game, found };
}

function remember() {
  const { game, found } = shown();
  const others = load().filter(([name]) => name !== game);
  try {
    localStorage.setItem(KEY, JSON.stringify((found ? [[game, found], ...others] : others).slice(0, MOST)));
  } catch {
    // Storage may be switched off, and the address still has the progress.
  }
}

/** @returns {[string, string][]} Each game's name and progress, the latest first. */
function load() {
  try {
    return [...new Map(JSON.parse(localStorage.getItem(KEY)))];
  } catch {
    return [];
  }
}
