// Dropping and pasting files on the upload page.

export function enableUpload() {
  const zones = [...document.querySelectorAll("[data-drop]")];
  const zoneOf = (event) => event.target.closest?.("[data-drop]") ?? zones[0];
  const light = (lit) => zones.forEach((zone) => zone.classList.toggle("over", zone === lit));

  for (const zone of zones) {
    zone.querySelector("input").addEventListener("change", () => showChoice(zone));
    zone.querySelector("[data-remove]").addEventListener("click", () => choose(zone, null));
  }
  document.querySelector("#camera").addEventListener("click", () => {
    const camera = Object.assign(document.createElement("input"), { type: "file", accept: "image/jpeg,image/png" });
    camera.setAttribute("capture", "environment");
    camera.addEventListener("change", () => choose(zones[0], camera.files[0]));
    camera.click();
  });
  addEventListener("pageshow", () => zones.forEach(showChoice));

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    light(zoneOf(event));
  });
  document.addEventListener("dragleave", () => light(null));
  document.addEventListener("drop", (event) => {
    const [first, second] = event.dataTransfer.files;
    light(null);
    if (!first) return;
    event.preventDefault();
    // The reader works out which of two files is the grid.
    choose(second ? zones[0] : zoneOf(event), first);
    if (second) choose(zones[1], second);
  });
  document.addEventListener("paste", (event) => {
    const [file] = event.clipboardData.files;
    // Cells copied from a spreadsheet come with a picture of themselves, and the text is the better of the two.
    if (!file || (event.target.matches?.("textarea") && event.clipboardData.getData("text/plain").includes("\n"))) return;
    event.preventDefault();
    choose(zones[0], file);
  });
}

/** Selects the line that the error message names. */
export function showBadLine() {
  const box = document.querySelector("textarea[data-line]");
  const index = Number(box?.dataset.line) - 1;
  const lines = box?.value.split("\n", index + 1) ?? [];
  if (!lines[index]) return;
  const end = lines.join("\n").length;
  box.setSelectionRange(end - lines[index].length, end);
  box.scrollTop = (index - 2) * parseFloat(getComputedStyle(box).lineHeight);
}

/**
 * @param {HTMLElement} zone
 * @param {File | null} file
 */
function choose(zone, file) {
  const transfer = new DataTransfer();
  if (file) transfer.items.add(file);
  zone.querySelector("input").files = transfer.files;
  zone.closest("details")?.setAttribute("open", "");
  showChoice(zone);
}

/** @param {HTMLElement} zone */
function showChoice(zone) {
  const hasFile = zone.querySelector("input").files.length > 0;
  zone.classList.toggle("has-file", hasFile);
  zone.querySelector("[data-remove]").hidden = !hasFile;
  zone.querySelector("textarea").disabled = hasFile;
}
