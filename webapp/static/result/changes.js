// Sends changes to the puzzle, and holds back whatever would act on the puzzle as it was before them.
import { leaveStatus } from "./focus.js";
import { save } from "./live.js";

/** @type {Promise<boolean> | null} */
let saving = null;
let latest = "";

export function enableChanges() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-change]")) return;
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
    const request = [new URL(form.action).pathname.split("/").at(-1), fields];
    if (saving && JSON.stringify(request) === latest) return; // a second click
    latest = JSON.stringify(request);
    form.closest(".menu")?.removeAttribute("open");
    if (form.closest("#status")) leaveStatus();
    send(...request);
    if (request[0] === "mend") saving.then(showMending);
  });
}

/** Its account stands above the button, where a phone's pinned grid would hide it. */
function showMending() {
  document.querySelector("#remade, #check")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} action
 * @param {Record<string, string | number>} fields
 */
export function send(action, fields) {
  const earlier = saving ?? true;
  const all = Promise.all([earlier, save(action, fields)]).then((saved) => {
    if (saving === all) saving = null;
    return saved.every(Boolean);
  });
  saving = all;
}

/**
 * By the second click of two, another word's button may have moved under the pointer.
 * @param {Element} _button
 * @param {MouseEvent} click
 */
export function ignoreDoubleClick(_button, click) {
  if (click.detail > 1) click.preventDefault();
}

/** @param {MouseEvent} click */
export async function holdUntilSaved(click) {
  const control = click.target.closest("a:not([href^='?'], [href^='#']), #heading button");
  if (!control) return;
  document.querySelector("#cell")?.blur(); // Safari leaves the focus where it is when a link is tapped
  if (!saving) return;
  click.preventDefault();
  click.stopPropagation();
  if (await saving) control.click();
}
