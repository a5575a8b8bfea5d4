// Says what is going on, and lets forms with data-busy be sent only one at a time.

/** @type {AbortController | null} Lives as long as a form is on its way. */
let submission = null;

let clock = 0;

/**
 * Shows what is going on and, from the second second, for how long.
 * @param {string} text "" when it is over.
 * @param {string} [ticket] That of a request which may have to wait in the server's line.
 */
export function showWork(text, ticket) {
  const [box, start] = [document.querySelector("#busy"), Date.now()];
  const [what, howLong] = [new Text(text), document.createElement("span")];
  howLong.setAttribute("aria-hidden", "true"); // or it would be read aloud every second
  box.replaceChildren(...(text ? [what, howLong] : []));
  clearInterval(clock);
  if (!text) return;
  clock = setInterval(async () => {
    const seconds = Math.round((Date.now() - start) / 1000);
    if (seconds > 1) howLong.textContent = `${seconds} s`;
    const ahead = ticket && (await fetch(`/line/${ticket}`).then((answer) => answer.json()).catch(() => null))?.ahead;
    const now = ahead ? `Waiting in line, with ${ahead} ahead…` : text;
    if (what.data !== now) what.data = now;
  }, 1000);
}

export function showWorkOnSubmit() {
  // The first listener runs before any other script's, and the second after them all.
  addEventListener("submit", refuseRepeat, { capture: true });
  addEventListener("submit", (event) => {
    if (!event.target.dataset.busy || event.defaultPrevented) return;
    beginSubmission(event.target);
    endSubmissionIfStopped();
  });
  // Back may restore the page just as it was left.
  addEventListener("pageshow", (event) => event.persisted && endSubmission());
}

/**
 * @param {HTMLFormElement} form
 * @returns {string} The ticket to send with it.
 */
export function beginSubmission(form) {
  const ticket = crypto.getRandomValues(new Uint32Array(3)).join("-");
  submission = new AbortController();
  showWork(form.dataset.busy, ticket);
  return ticket;
}

export function endSubmission() {
  submission?.abort();
  submission = null;
  showWork("");
}

/** Frees the forms if the user stops the next page from loading. Not every browser has the event for that. */
export function endSubmissionIfStopped() {
  const { signal } = submission;
  window.navigation?.addEventListener("navigateerror", endSubmission, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && endSubmission(), { signal });
}

/** @param {SubmitEvent} event */
function refuseRepeat(event) {
  if (!submission || !event.target.dataset.busy) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
