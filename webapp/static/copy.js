// Puts text on the clipboard.
import { showWork } from "./busy.js";

/** @param {Promise<string>} text Rejects if it was not copied. */
export async function copy(text) {
  if (window.ClipboardItem && navigator.clipboard) {
    // Safari allows the write only during the click, so it is handed the text as a promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text.then((all) => new Blob([all], { type: "text/plain" })) })]);
  } else {
    copyBySelecting(await text);
  }
  showWork("Copied");
  setTimeout(showWork, 1500, "");
}

/** If the link cannot be copied, it is selected, for the user to copy. */
export function copyLink() {
  const link = document.querySelector("#link code");
  copy(Promise.resolve(link.textContent)).catch(() => getSelection().selectAllChildren(link));
}

/**
 * The only way on plain http, where browsers have no clipboard object.
 * @param {string} text
 */
function copyBySelecting(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "off-screen" });
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (!isCopied) throw new Error();
}
