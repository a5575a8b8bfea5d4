// Sends Use my phone and Forget phones in the background, so that what was typed or chosen beside them stays.
import { morph } from "./morph.js";
import { load } from "./result/live.js";
import { showMessage } from "./sending.js";

const DOUBLE_CLICK_MS = 500;

/** @param {HTMLFormElement} form */
export function enablePhone(form) {
  let latest = 0;

  /**
   * @param {string} address
   * @param {RequestInit} [settings]
   */
  async function update(address, settings) {
    const own = ++latest;
    const { page } = await load(address, settings);
    if (own !== latest) return;
    const minHeight = `${form.offsetHeight}px`;
    morph(form, page.querySelector("#phone"));
    form.animate({ minHeight: [minHeight, minHeight] }, DOUBLE_CLICK_MS); // or a second click would hit what is below
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { submitter } = event;
    const body = new URLSearchParams(submitter.name && { [submitter.name]: submitter.value });
    form.querySelector(".error")?.remove();
    try {
      await update(submitter.getAttribute("formaction") ?? form.action, { method: "POST", body });
      form.querySelector("summary, .actions button").focus({ preventScroll: true });
    } catch (error) {
      showMessage(form, error.message, "phone");
    }
  });
  // Another tab, or another network, may have changed the code.
  addEventListener("focus", () => form.querySelector("code") && update("/").catch(() => {}));
}
