// Keeps the line about a newer version true on a page that Back has restored, or that waited in another tab.
import { morph } from "./morph.js";

export function watchHistory() {
  if (!document.querySelector("#history")) return;
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

async function refresh() {
  const { source } = document.querySelector("#history").dataset;
  const text = await fetch(source).then((answer) => answer.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("#history");
  const line = document.querySelector("#history");
  // A correction in the meantime has made a new version, of which this answer does not speak.
  if (fresh && line.dataset.source === source) morph(line, fresh);
}
