// Sends a player's moves one at a time, because each builds on the progress that the one before has made.
import { change, isPlain } from "../result/live.js";

const NO_MOVE = { trace: "", tick: "", untick: "", again: "", word: "", hit: "" };
/** @type {(() => void)[]} */
const waiting = [];

const isBusy = () => Boolean(document.querySelector("main[aria-busy]"));
const isFinished = () => Boolean(document.querySelector("#finished section"));

export function enableMoves() {
  let wasFinished = isFinished();
  document.addEventListener("click", holdStaleLink, { capture: true });
  document.addEventListener("click", (click) => {
    if (click.target.closest("#again")) document.querySelector("#viewport").focus({ preventScroll: true }); // the link is about to go
    const box = click.target.closest("#hints [role=checkbox]");
    if (!box) return;
    click.preventDefault();
    whenFree(() => send({ [box.name]: box.value }));
  });
  document.addEventListener("updated", () => {
    if (isFinished() && !wasFinished) document.querySelector("#finished").scrollIntoView({ block: "nearest" });
    wasFinished = isFinished();
    queueMicrotask(runWaiting); // the page is marked as busy until this event is over
  });
}

/** @param {Record<string, string>} parts Of the page's state. */
export function move(parts) {
  whenFree(() => send(parts));
}

/** @param {Record<string, string>} parts */
function send(parts) {
  const { row, col } = document.querySelector("#viewport").dataset; // keeps a huge grid's window where a hint took it
  change({ ...NO_MOVE, found: document.querySelector("#hints").dataset.found, row, col, ...parts });
}

/**
 * A link holds the progress as it was drawn, so it is followed only once it has been drawn anew.
 * @param {MouseEvent} click
 */
function holdStaleLink(click) {
  const link = click.target.closest("a[href^='?']");
  if (!link || !isBusy() || !isPlain(click)) return;
  click.preventDefault();
  click.stopPropagation();
  waiting.push(() => link.isConnected && link.click());
}

/** @param {() => void} job */
function whenFree(job) {
  waiting.push(job);
  runWaiting();
}

function runWaiting() {
  while (waiting.length && !isBusy()) waiting.shift()();
}
