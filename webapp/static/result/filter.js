// Filters the table and the not-found list as the user types.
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
}

/**
 * A new order or page is read from its top.
 * @param {Element} link
 */
export function scrollListToTop(link) {
  const list = link.closest("[data-live]");
  list?.querySelector(".scroller, .chips").scrollTo(0, 0);
  if (link.closest(".pager")) list?.firstElementChild.scrollIntoView({ block: "nearest" });
}
