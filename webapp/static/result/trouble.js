/**
 * Says that something failed, and leaves the page as it is. Earlier failures that can be retried stay in line.
 * @param {string} message
 * @param {(() => void) | null} retry
 */
export function showTrouble(message, retry) {
  const box = document.querySelector("#trouble");
  if (retry) retries.push(retry);
  box.querySelector("span").textContent = message;
  box.querySelector("[data-retry]").hidden = !retries.length;
  box.hidden = false;
  box.onclick = (event) => {
    if (!event.target.matches("button")) return;
    box.hidden = true;
    const failed = retries.splice(0);
    if (event.target.matches("[data-retry]")) failed.forEach((again) => again());
  };
}

/** Takes a message away, unless it holds something that can still be retried. */
export function dismissTrouble() {
  if (!retries.length) document.querySelector("#trouble").hidden = true;
}

/** @type {(() => void)[]} */
const retries = [];
