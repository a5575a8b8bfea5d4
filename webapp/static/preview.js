// Keeps the preview of a PDF in step with its form.
import { refusalIn } from "./refusal.js";

const PAUSE = 200; // milliseconds without a key

/**
 * One request is on its way at a time, and the next is sent only if the form has changed since.
 * @param {HTMLFormElement} form
 * @param {(answer: object) => void} [onAnswer]
 * @returns {() => Promise<void>} Draws the preview again.
 */
export function enablePreview(form, onAnswer = () => {}) {
  const box = document.querySelector("#preview");
  let [timer, isBusy, isStale] = [0, false, false];

  async function refresh() {
    isStale = true;
    box.setAttribute("aria-busy", "true");
    if (isBusy) return;
    isBusy = true;
    let answer;
    while (isStale) {
      isStale = false;
      answer = await fetchPreview(form);
    }
    isBusy = false;
    box.removeAttribute("aria-busy");
    box.innerHTML = answer.html ?? '<p class="error"></p>';
    if (answer.html) onAnswer(answer);
    else box.firstChild.textContent = answer.message ?? "No preview came from the server. Check the connection.";
  }

  form.addEventListener("input", (event) => {
    if (event.target.type === "file") return;
    box.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(refresh, event instanceof InputEvent ? PAUSE : 0);
  });
  // Back and reload fill the form in again, which may happen just after this event.
  addEventListener("pageshow", () => setTimeout(refresh));
  return refresh;
}

/** @param {HTMLFormElement} form */
async function fetchPreview(form) {
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  const address = form.dataset.preview;
  const asked = form.method === "post" ? fetch(address, { method: "POST", body: fields }) : fetch(`${address}?${fields}`);
  return asked.then((response) => (response.ok ? response.json() : refusalIn(response))).catch(() => ({}));
}
