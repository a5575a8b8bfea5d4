// Says what is going on, and lets forms with data-busy be sent only one at a time.

/** @type {AbortController | null} Lives as long as a form is on its way. */
let submission = null;

/** @param {string} text What is going on, or "" when it is over. */
export function showWork(text) {
  document.querySelector("#busy").textContent = text;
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

/** @param {HTMLFormElement} form */
export function beginSubmission(form) {
  submission = new AbortController();
  showWork(form.dataset.busy);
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
