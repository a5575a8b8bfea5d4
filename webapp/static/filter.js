import { change } from "./live.js";

export function enableFilter() {
  const form = document.querySelector("#filter");
  if (!form) return;
  const filter = () => change({ q: form.elements.q.value, page: 0, missing: 0, word: "", hit: "", row: 0, col: 0 });
  form.addEventListener("input", filter);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await filter();
    const nothingMatches = !document.querySelector("#results tbody tr, #not-found li");
    if (nothingMatches) document.querySelector("#offer form")?.requestSubmit();
  });

  // A new order or page is read from its top.
  document.addEventListener("click", (event) => {
    event.target.closest("th a, .pager a")?.closest("[data-live]").querySelector(".scroller, .chips").scrollTo(0, 0);
  });
}
