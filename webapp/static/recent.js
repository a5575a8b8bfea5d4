// Recent puzzles live in this browser's storage; the server never lists them.

const KEY = "wordsearch.recent";
const MOST = 8;

/** @typedef {{path: string, title: string, size: string}} Entry */

export function keepRecent() {
  const others = () => load().filter((entry) => entry.path !== location.pathname);
  const heading = document.querySelector("[data-remember]");
  // An edit takes the place of the puzzle that it came from.
  const parent = document.referrer.replace(location.origin, "").match(/^.*\/puzzles\/[\w-]+/)?.[0];
  const unrelated = () => others().filter((entry) => entry.path !== parent);
  if (heading) save([{ path: location.pathname, title: heading.textContent, size: heading.dataset.remember }, ...unrelated()]);
  if (document.querySelector("[data-gone]")) save(others());
  document.querySelector("#delete")?.addEventListener("submit", () => save(others()));

  const section = document.querySelector("#recent");
  if (!section) return;
  const show = () => {
    section.querySelector("ul").replaceChildren(...load().map(item));
    section.hidden = !load().length;
  };
  section.querySelector("button").addEventListener("click", () => {
    save([]);
    show();
  });
  addEventListener("pageshow", show);
  show();
}

/** @param {Entry} entry */
function item({ path, title, size }) {
  const element = document.createElement("li");
  element.append(
    Object.assign(document.createElement("a"), { href: path, textContent: title }),
    Object.assign(document.createElement("small"), { textContent: size }),
  );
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
