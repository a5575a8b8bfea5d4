import { change } from "./live.js";

export function enableFilter() {
  for (const type of ["input", "submit"]) {
    document.addEventListener(type, (event) => {
      const form = event.target.closest("#filter");
      if (!form) return;
      event.preventDefault();
      change({ q: form.elements.q.value, page: null, missing: null, word: null, hit: null, near: null, finding: null, row: null, col: null });
    });
  }

  // A new order or page is read from its top.
  document.addEventListener("click", (event) => {
    const list = event.target.closest("th a, .pager a")?.closest("[data-live]");
    list?.querySelector(".scroller, .chips").scrollTo(0, 0);
    if (event.target.closest(".pager a")) list?.firstElementChild.scrollIntoView({ block: "nearest" });
  });
}
