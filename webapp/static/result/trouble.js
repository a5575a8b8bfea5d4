/** @type {Map<() => void, string>} Each with its message. */
const retries = new Map();

/**
 * Says that something failed, and leaves the page as it is. Earlier failures that can be retried stay in line.
 * @param {string} message
 * @param {(() => void) | null} retry
 */
export function showTrouble(message, retry) {
  const box = document.querySelector("#trouble");
  if (retry) retries.set(retry, message);
  box.querySelector("span").textContent = message;
  box.querySelector("[data-retry]").hidden = !retries.size;
  box.hidden = false;
  box.onclick = (event) => {
    if (!event.target.matches("button")) return;
    box.hidden = true;
    const failed = [...retries.keys()];
    retries.clear();
    if (event.target.matches("[data-retry]")) failed.forEach((again) => again());
  };
}

/** Takes a message away, unless it holds something that can still be retried. */
export function dismissTrouble() {
  if (!retries.size) document.querySelector("#trouble").hidden = true;
}

/** @param {() => void} retry One that is no longer needed. */
export function endTrouble(retry) {
  if (!retries.delete(retry)) return;
  dismissTrouble();
  for (const [other, message] of retries) showTrouble(message, other);
}
