// Sends Use my phone and Forget phones in the background, so that what was typed or chosen beside them stays.
import { load } from "./result/live.js";
import { showMessage } from "./sending.js";

/** @param {HTMLFormElement} form */
export function enablePhone(form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { submitter } = event;
    const body = new URLSearchParams(submitter.name && { [submitter.name]: submitter.value });
    form.querySelector(".error")?.remove();
    try {
      const { page } = await load(submitter.getAttribute("formaction") ?? form.action, { method: "POST", body });
      form.replaceChildren(...page.querySelector("#phone").childNodes);
      form.querySelector("summary, .actions button").focus({ preventScroll: true });
    } catch (error) {
      showMessage(form, error.message, "phone");
    }
  });
}
