/** @param {string} text What is going on, or "" when it is over. */
export function showWork(text) {
  document.querySelector("#busy").textContent = text;
}

export function showWorkOnSubmit() {
  document.addEventListener("submit", (event) => {
    if (event.target.dataset.busy) showWork(event.target.dataset.busy);
  });
  // Back may restore the page just as it was left.
  addEventListener("pageshow", () => showWork(""));
}
