// The buttons and menus above the grid.

export function enableActions() {
  document.querySelector("#print")?.addEventListener("click", () => print());
  document.querySelector("#copy")?.addEventListener("click", (event) => copy(event.currentTarget));

  const openMenus = () => document.querySelectorAll(".menu[open]");
  document.addEventListener("click", (event) => {
    for (const menu of openMenus()) menu.open = menu.contains(event.target) && !event.target.closest("li");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") for (const menu of openMenus()) menu.open = false;
  });
}

/** @param {HTMLButtonElement} button */
async function copy(button) {
  try {
    // Safari allows the write only during the click, so it is handed the text as a promise.
    const text = fetch(button.dataset.copy).then(async (response) => {
      if (!response.ok) throw new Error(response.statusText);
      return new Blob([await response.text()], { type: "text/plain" });
    });
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Cannot copy; download instead";
  }
  setTimeout(() => (button.textContent = "Copy"), 2500);
}
