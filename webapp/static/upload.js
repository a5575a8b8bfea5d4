// The upload page: choosing, dropping and pasting files, and sending them without leaving the form.
import { beginSubmission, endSubmission } from "./busy.js";
import { blame, clearProblem, send, showMessage } from "./sending.js";

/** @typedef {import("./sending.js").Problem} Problem */

const SNIFFED_BYTES = 2 ** 22;
/** @type {WeakMap<File, Promise<string>>} So that each file is read once, and not at every key. */
const fieldsNeeded = new WeakMap();

export function enableUpload() {
  const zones = [...document.querySelectorAll("[data-drop]")];
  const zoneOf = (event) => event.target.closest?.("[data-drop]") ?? zones[0];
  const light = (lit) => zones.forEach((zone) => zone.classList.toggle("over", zone === lit));

  for (const zone of zones) {
    boxOf(zone).addEventListener("input", () => preferEditedCopy(zone));
    inputOf(zone).addEventListener("change", () => showCopy(zone, ""));
    zone.addEventListener("input", () => showChoice(zone));
    zone.addEventListener("change", () => showChoice(zone));
    zone.querySelector("[data-remove]").addEventListener("click", () => choose(zone, null));
    enableCamera(zone);
  }
  document.querySelector("#upload").addEventListener("submit", submit);
  // Back and reload fill the form in again, which may happen just after this event.
  addEventListener("pageshow", () =>
    setTimeout(() => {
      zones.forEach(showChoice);
      unfoldWhatIsSet();
    }),
  );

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
    if (!file) return;
    // Cells copied from a spreadsheet come with a picture of themselves, and the text is the better of the two.
    // A copied file may come with its own name as text.
    const text = event.clipboardData.getData("text/plain");
    if (text.trim() && ![file.name, encodeURIComponent(file.name)].some((name) => text.includes(name))) {
      if (!event.target.matches?.("textarea, input") && !boxOf(zones[0]).value) boxOf(zones[0]).focus();
      return;
    }
    event.preventDefault();
    choose(zoneOf(event), file);
  });
}

/** @param {HTMLElement} zone */
function enableCamera(zone) {
  const camera = zone.querySelector("[capture]"); // iOS may drop the photo of an input outside the document
  zone.querySelector(".camera").addEventListener("click", () => {
    warmRecogniser();
    camera.click();
  });
  camera.addEventListener("change", () => {
    if (camera.files[0]) choose(zone, camera.files[0]);
    camera.value = "";
  });
}

/**
 * Sends the form in the background, since a page drawn anew could not hold the chosen files.
 * @param {SubmitEvent} event
 */
async function submit(event) {
  if (event.submitter?.hasAttribute("formaction")) return; // the list goes to the Make page
  const form = event.target;
  const fields = new FormData(form);
  if (event.submitter?.name) fields.set(event.submitter.name, event.submitter.value);
  const copies = [...form.querySelectorAll(".has-copy")];
  for (const zone of copies) fields.delete(boxOf(zone).name);
  event.preventDefault();
  const ticket = beginSubmission(form);
  clearProblem(form);
  const problem = (await attachFiles(form, fields)) ?? (await send(form, fields, ticket));
  if (!problem) {
    for (const zone of copies) showCopy(zone, ""); // after Back, it would pass for typed text
    return;
  }
  endSubmission();
  showProblem(form, problem);
}

/**
 * Reads each chosen file, and puts a copy in its place. Safari may send an empty body for the chosen file itself.
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @returns {Promise<Problem | undefined>} What is wrong with a file that would look like a cut network if sent.
 */
async function attachFiles(form, fields) {
  const most = Number(form.dataset.mostBytes);
  for (const { name: part, files: [file] } of form.querySelectorAll("[type=file][name]")) {
    if (!file) continue;
    if (file.size > most) {
      const [size, limit] = [file.size, most].map((bytes) => bytes.toLocaleString("en"));
      return { part, message: `${file.name}: the file has ${size} bytes; the limit is ${limit}.` };
    }
    try {
      fields.set(part, new File([await file.arrayBuffer()], file.name, { type: file.type }));
    } catch {
      return { part, message: `${file.name} has changed or moved since it was chosen. Choose it again.` };
    }
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Problem} problem
 */
function showProblem(form, { message, part = "form", line, text, hasOnlyWords }) {
  const alert = showMessage(form, message, part);
  const zone = form.querySelector(`#${part}_text`)?.closest("[data-drop]");
  unfoldWhatIsSet();

  if (zone && typeof text === "string") showCopy(zone, text);
  showFileOptions();
  if (zone && (hasCopy(zone) || !inputOf(zone).files.length)) blame(boxOf(zone), alert, line);
  form.querySelector("#make").hidden = !hasOnlyWords;
  if (hasOnlyWords) alert.after(form.querySelector("#make"));
  alert.scrollIntoView({ block: "nearest" });
}

/**
 * Puts the chosen file's text into the box, unless that holds the user's own. Until the copy is edited, it is the
 * file that is sent, so that another Encoding reads it anew.
 * @param {HTMLElement} zone
 * @param {string} text "" takes the copy away.
 */
function showCopy(zone, text) {
  const isFree = text && !boxOf(zone).value.trim();
  if (!hasCopy(zone) && !isFree) return;
  boxOf(zone).value = text;
  zone.classList.toggle("has-copy", Boolean(text));
  showChoice(zone);
}

/** @param {HTMLElement} zone */
function preferEditedCopy(zone) {
  if (!hasCopy(zone)) return;
  zone.classList.remove("has-copy");
  choose(zone, null);
}

/** @param {HTMLElement} zone */
function hasCopy(zone) {
  return zone.classList.contains("has-copy");
}

/** Nothing that will change the search stays out of sight. */
function unfoldWhatIsSet() {
  for (const field of document.querySelectorAll("#upload details :is(input:not([type=hidden]), textarea, [name=bends])")) {
    const isSet = field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value;
    if (isSet) field.closest("details").open = true;
  }
}

/**
 * @param {HTMLElement} zone
 * @param {File | null} file
 */
function choose(zone, file) {
  const transfer = new DataTransfer();
  if (file) transfer.items.add(file);
  inputOf(zone).files = transfer.files;
  zone.closest("details")?.setAttribute("open", "");
  showCopy(zone, "");
  showChoice(zone);
}

/** @param {HTMLElement} zone */
function showChoice(zone) {
  const hasFile = inputOf(zone).files.length > 0;
  zone.classList.toggle("has-file", hasFile);
  zone.classList.toggle("has-text", /\S/.test(boxOf(zone).value));
  zone.querySelector("[data-remove]").hidden = !hasFile;
  if (hasFile) zone.querySelector("[data-awaited]")?.remove();
  if (hasFile && isPicture(inputOf(zone).files[0])) warmRecogniser();
  showFileOptions();
}

/** A field that is filled in stays, whatever the files are. */
async function showFileOptions() {
  const files = [...document.querySelectorAll("[data-drop]")].flatMap((zone) => [...inputOf(zone).files]);
  for (const file of files) if (!fieldsNeeded.has(file)) fieldsNeeded.set(file, fieldNeededBy(file));
  const needed = await Promise.all(files.map((file) => fieldsNeeded.get(file)));
  if (/encoding/.test(document.querySelector("#upload .error")?.textContent) || document.querySelector(".has-copy")) needed.push("encoding");
  for (const field of document.querySelectorAll("#file-options input")) {
    field.parentElement.classList.toggle("needed", needed.includes(field.name) || Boolean(field.value) || field === document.activeElement);
  }
}

/**
 * @param {File} file
 * @returns {Promise<string>} "page" for a PDF, "encoding" for text that is not UTF-8, or "".
 */
async function fieldNeededBy(file) {
  const start = await file.slice(0, SNIFFED_BYTES).text().catch(() => "");
  if (start.slice(0, 1024).includes("%PDF-")) return "page";
  if (isPicture(file) || start.includes("\0")) return ""; // documents and UTF-16 have zero bytes
  return start.slice(0, SNIFFED_BYTES / 4).includes("\uFFFD") ? "encoding" : ""; // the last bytes may end within a character
}

/** @param {File} file Some systems know no type for a HEIC or an AVIF. */
function isPicture(file) {
  return /^image\/|^application\/pdf$/.test(file.type) || /\.(hei[cf]|avif)$/i.test(file.name);
}

/** The server loads it in the seconds before Solve is pressed. If this fails, the upload is only slower. */
function warmRecogniser() {
  fetch("/warm", { method: "POST" }).catch(() => {});
}

/** @param {HTMLElement} zone */
function inputOf(zone) {
  return zone.querySelector("[type=file]");
}

/** @param {HTMLElement} zone */
function boxOf(zone) {
  return zone.querySelector("textarea");
}
