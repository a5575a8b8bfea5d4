// Keeps what depends on the user's newer versions true on a page that Back has restored, or that waited in another tab.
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
  // A correction in the meantime has made a new version, of which this answer does not speak.
  if (document.querySelector("#history").dataset.source !== source) return;
  for (const fresh of new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-current]")) {
    morph(document.getElementById(fresh.id), fresh);
  }
}
