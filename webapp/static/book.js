// Follows the reading of a scanned book, and prints its keys.
import { morph } from "./morph.js";

const PAUSE_MS = 2000;

export async function followReading() {
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  while (document.querySelector("[data-reading] [data-unfinished]")) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const path = location.pathname;
    const text = await fetch(location.href).then((answer) => answer.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(text, "text/html");
    if (fresh.querySelector("[data-gone]")) return;
    // A correction in the meantime has made a new version, whose links these are not.
    if (path === location.pathname && fresh.querySelector("[data-reading]")) {
      morph(document.querySelector("[data-reading]"), fresh.querySelector("[data-reading]"));
    }
  }
}
