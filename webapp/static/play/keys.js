// The keyboard's cursor on the grid, which screen readers follow.
import { change } from "../result/live.js";
import { shownBoard } from "./board.js";
import { bandLetters, cancel, choose, describe, firstLetter, showCursor } from "./tracing.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const HELP = "The arrow keys move. Enter chooses a word’s first letter, and then its last. Escape cancels.";

/** @type {import("./board.js").Place} */
let cursor = { row: 0, col: 0 };
/** Whether a huge grid's window is on its way to the cursor. */
let isFollowing = false;

/** @param {HTMLElement} viewport */
export function enableKeys(viewport) {
  viewport.addEventListener("focus", () => {
    if (!viewport.matches(":focus-visible")) return;
    keepCursorShown();
    speak(`${describe(cursor)}. ${HELP}`);
  });
  // On their way down, so that the keys which play do not also move the window or end a hint.
  document.addEventListener("keydown", (event) => {
    if (!takeKey(viewport, event)) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

/**
 * @param {HTMLElement} viewport
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was one for playing.
 */
function takeKey(viewport, event) {
  if (event.key === "Escape" && firstLetter()) {
    cancel();
    speak("Cancelled.");
    return true;
  }
  if (event.target !== viewport || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return false;
  if (event.key in STEPS) {
    step(viewport, ...STEPS[event.key]);
    return true;
  }
  if (event.key !== "Enter" && event.key !== " ") return false;
  keepCursorShown();
  if (!event.repeat) choose(cursor);
  return true;
}

/** The window may have been moved away from the cursor by other means. */
function keepCursorShown() {
  const board = shownBoard();
  if (!board.has(cursor) && !isFollowing) cursor = board.places[Math.floor(board.places.length / 2)];
  showCursor(cursor);
}

/**
 * @param {HTMLElement} viewport
 * @param {number} down
 * @param {number} rightwards
 */
async function step(viewport, down, rightwards) {
  keepCursorShown();
  const across = viewport.closest(".leftwards") ? -rightwards : rightwards;
  const within = (index, count) => Math.min(Math.max(0, index), Number(count) - 1);
  cursor = { row: within(cursor.row + down, viewport.dataset.rows), col: within(cursor.col + across, viewport.dataset.cols) };
  if (!shownBoard().has(cursor)) {
    const origin = Number(viewport.dataset.origin);
    isFollowing = true;
    await change({ row: cursor.row + origin, col: cursor.col + origin });
    isFollowing = viewport.closest("[aria-busy]") !== null;
  }
  showCursor(cursor);
  viewport.querySelector("#tracing rect")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  speak(firstLetter() ? `${describe(cursor)}. ${bandLetters()}` : describe(cursor));
}

/** @param {string} text */
function speak(text) {
  document.querySelector("#spoken").textContent = text;
}
