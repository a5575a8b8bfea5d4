// Follows the reading of a scanned book.
import { morph } from "./morph.js";

const PAUSE_MS = 2000;
const NO_ANSWER = "The server does not answer, so the rest may not be read.";

export async function followReading() {
  while (document.querySelector("[data-reading] [data-unfinished]")) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const path = location.pathname;
    const text = await fetch(location.href).then(pageText).catch(() => "");
    if (!text) document.querySelector("[data-reading] [data-unfinished]")?.replaceChildren(NO_ANSWER);
    const fresh = new DOMParser().parseFromString(text, "text/html");
    if (fresh.querySelector("[data-gone]")) return;
    // A correction in the meantime has made a new version, whose links these are not.
    if (path === location.pathname && fresh.querySelector("[data-reading]")) {
      morph(document.querySelector("[data-reading]"), fresh.querySelector("[data-reading]"));
    }
  }
}

/** @param {Response} answer A proxy answers 502 or 504 for a server that has stopped. */
function pageText(answer) {
  return [502, 504].includes(answer.status) ? "" : answer.text();
}
