// Keeps Back from showing a puzzle that has been deleted in the meantime.

const PATIENCE_MS = 3000;

export function guardAgainstBack() {
  // Edits share one page in the history, so Back from a deleted version to a kept one loads nothing by itself.
  if (document.querySelector("[data-gone]")) addEventListener("popstate", () => location.reload());

  const puzzlePath = () => location.pathname.match(/^.*\/puzzles\/[\w~-]+/)?.[0];
  if (!puzzlePath()) return;
  addEventListener("pagehide", (event) => document.body.classList.toggle("unconfirmed", event.persisted));
  addEventListener("pageshow", async (event) => {
    if (event.persisted && (await isDeleted(puzzlePath(), AbortSignal.timeout(PATIENCE_MS)))) location.replace(puzzlePath());
    else document.body.classList.remove("unconfirmed");
  });
}

/**
 * @param {string} path A puzzle's address.
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} True only if the server says so.
 */
export async function isDeleted(path, signal) {
  try {
    return (await (await fetch(`${path}/stored`, { signal })).json()).stored === false;
  } catch {
    return false;
  }
}
