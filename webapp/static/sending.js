// Sends a form in the background. A refusal then leaves it as it is, and puts no page into the history that Back cannot load.
import { beginSubmission, endSubmission, endSubmissionIfStopped } from "./busy.js";
import { refusalIn } from "./refusal.js";

/** @typedef {{message: string, part?: string, line?: number, text?: string, hasOnlyWords?: boolean}} Problem
 * `text` is that of a bad file. */

export function enableSending() {
  for (const form of document.querySelectorAll("form[data-send]")) form.addEventListener("submit", submit);
}

/** @param {SubmitEvent} event */
async function submit(event) {
  const form = event.target;
  event.preventDefault();
  clearProblem(form);
  const problem = await send(form, new FormData(form), beginSubmission(form));
  if (!problem) return;
  endSubmission();
  const { message, part = "form", line } = problem;
  const [alert, box] = [showMessage(form, message, part), form.querySelector(`#${part}_text`)];
  if (box) blame(box, alert, line);
  alert.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} body
 * @param {string} ticket
 * @returns {Promise<Problem | undefined>} Nothing if the browser is on its way to the result.
 */
export async function send(form, body, ticket) {
  try {
    const headers = { "X-Requested-With": "sending.js", "X-Ticket": ticket };
    const response = await fetch(form.action, { method: "POST", body, headers });
    if (response.status !== 201) return await refusalIn(response);
    location.assign(response.headers.get("Location"));
    endSubmissionIfStopped();
  } catch {
    return { message: "No answer came from the server. Check the connection, and try again." };
  }
}

/** @param {HTMLFormElement} form */
export function clearProblem(form) {
  form.querySelector(".error")?.remove();
  for (const box of form.querySelectorAll("textarea")) {
    ["aria-invalid", "aria-describedby", "data-line"].forEach((name) => box.removeAttribute(name));
  }
}

/**
 * Puts the message by the part of the form that it is about, or else by the button.
 * @param {HTMLFormElement} form
 * @param {string} message
 * @param {string} part
 * @returns {HTMLElement}
 */
export function showMessage(form, message, part) {
  const alert = Object.assign(document.createElement("p"), { className: "error", id: `${part}-error` });
  alert.setAttribute("role", "alert");
  alert.textContent = message;
  const box = form.querySelector(`#${part}_text`);
  if (box) (box.closest("[data-drop]") ?? box).after(alert);
  else if (part === "options") form.querySelector("#options > summary").after(alert);
  else form.querySelector(".submit, .book-action, #phone .actions").before(alert);
  alert.closest("details")?.setAttribute("open", "");
  return alert;
}

/**
 * Marks the box as the one that the message is about.
 * @param {HTMLTextAreaElement} box
 * @param {HTMLElement} alert
 * @param {number} [line]
 */
export function blame(box, alert, line) {
  box.setAttribute("aria-invalid", "true");
  box.setAttribute("aria-describedby", alert.id);
  box.dataset.line = line ?? "";
  box.focus();
  showBadLine();
}

/** Selects the line that the error message names. */
export function showBadLine() {
  const box = document.querySelector("textarea[data-line]");
  const index = Number(box?.dataset.line) - 1;
  const lines = box?.value.split("\n", index + 1) ?? [];
  if (!lines[index]) return;
  const end = lines.join("\n").length;
  box.setSelectionRange(end - lines[index].length, end);
  box.scrollTop = (index - 2) * parseFloat(getComputedStyle(box).lineHeight);
}
