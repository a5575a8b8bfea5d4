// The Make page: a file or a paste fills in the fields, and the preview follows them.
import { showWork } from "./busy.js";
import { keepDraft } from "./draft.js";
import { enablePreview } from "./preview.js";
import { refusalIn } from "./refusal.js";

/** @param {HTMLFormElement} form */
export function enableMaking(form) {
  const { words: chooser, words_text: box, seed } = form.elements;
  const refresh = enablePreview(form, ({ lists, problem = "" }) => {
    // On a phone, the preview is out of sight.
    Object.assign(document.querySelector("#why-not"), { textContent: problem, hidden: !problem });
    const several = document.querySelector("#several");
    several.hidden = lists < 2;
    several.querySelector("legend").textContent = `${lists} lists found`;
  });
  keepDraft(form);

  /** @param {File} file */
  async function take(file) {
    showWork("Reading the words…");
    chooser.value = ""; // or it would be read again in place of later edits
    await fill(form, "words", file, () => true);
    showWork("");
    refresh();
  }

  chooser.addEventListener("change", () => chooser.files[0] && take(chooser.files[0]));
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files[0]) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  // Only a paste that replaces all the text is a list with its title. The browser pastes it first, as usual.
  box.addEventListener("paste", () => {
    if (box.value.slice(0, box.selectionStart).trim() || box.value.slice(box.selectionEnd).trim()) return;
    setTimeout(async () => {
      const pasted = box.value;
      if (pasted.trim()) await fill(form, "pasted", pasted, () => box.value === pasted);
      refresh();
    });
  });
  form.querySelector("[value=shuffle]").addEventListener("click", (event) => {
    event.preventDefault();
    seed.value = crypto.getRandomValues(new Uint32Array(1))[0];
    refresh();
  });
  form.querySelector("[value=preview]").addEventListener("click", (event) => event.preventDefault());
}

/**
 * Has the server read this, and puts what it found into the fields. What the user typed stays, but for the paste itself.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {File | string} given
 * @param {() => boolean} isWanted Whether the answer still applies when it comes.
 */
async function fill(form, name, given, isWanted) {
  const body = new FormData();
  body.set(name, given);
  const answer = await fetch(form.dataset.fields, { method: "POST", body })
    .then((response) => (response.ok ? response.json() : refusalIn(response)))
    .catch(() => ({ message: "The file could not be sent. Check the connection, and try again." }));
  if (!isWanted()) return;
  for (const key of answer.fields ? ["words_text", "title", "instruction"] : []) {
    const [field, found] = [form.elements[key], answer.fields[key] ?? ""];
    const isTyped = ![field.dataset.filled, given].includes(field.value) && field.value.trim();
    if (!isTyped) field.value = field.dataset.filled = found;
    else if (key === "words_text") field.value = `${field.value.trim()}\n${found}`;
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
  const texts = answer.message ? [answer.message] : answer.notes;
  const className = answer.message ? "error" : "quiet";
  const lines = texts.map((textContent) => Object.assign(document.createElement("p"), { className, textContent }));
  document.querySelector("#filled").replaceChildren(...lines);
}
