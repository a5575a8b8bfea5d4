// A form's values outlast a reload, or a visit to another page and Back. Only this tab knows them.

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  const key = `draft:${location.pathname}`;
  const fields = [...form.elements].filter((field) => field.name && !["file", "submit"].includes(field.type));
  const stateOf = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(key, JSON.stringify(fields.map((one) => one[stateOf(one)]))));
    const draft = JSON.parse(storage.getItem(key));
    if (draft?.length !== fields.length || performance.getEntriesByType("navigation")[0].type === "navigate") return;
    for (const [index, field] of fields.entries()) field[stateOf(field)] = draft[index];
  } catch {
    // The browser allows no storage.
  }
}
