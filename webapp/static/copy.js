// Puts text on the clipboard. Safari allows that only during the click itself, so nothing is awaited before.
import { showWork } from "./busy.js";

/** @param {string} address Rejects if its text was not copied. */
export async function copyFrom(address) {
  if (window.ClipboardItem && navigator.clipboard) {
    const text = fetch(address).then((response) => (response.ok ? response.text() : Promise.reject(new Error())));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text.then((all) => new Blob([all], { type: "text/plain" })) })]);
  } else {
    // On plain http there is no clipboard object to take a promise, so the click waits for the text.
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    if (request.status !== 200 || !copyBySelecting(request.responseText)) throw new Error();
  }
  sayCopied();
}

/** If the link cannot be copied, it is selected, for the user to copy. */
export function copyLink() {
  const link = document.querySelector("#link code");
  if (copyBySelecting(link.textContent)) sayCopied();
  else getSelection().selectAllChildren(link);
}

/**
 * @param {string} text
 * @returns {boolean} Whether it was copied.
 */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "off-screen" });
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, box.value.length); // an iPhone selects nothing without this
  const isCopied = document.execCommand("copy");
  box.remove();
  focused.focus({ preventScroll: true });
  return isCopied;
}

function sayCopied() {
  showWork("Copied");
  setTimeout(showWork, 1500, "");
}
