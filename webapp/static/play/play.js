// Lets people find the words themselves. The server judges every guess.
import { enableKeys } from "./keys.js";
import { enableMoves } from "./moves.js";
import { enablePointer } from "./pointer.js";
import { enableTracing } from "./tracing.js";

/** @param {HTMLElement} viewport */
export function enablePlay(viewport) {
  enableTracing();
  enablePointer(viewport);
  enableKeys(viewport);
  enableMoves();
  // While the fold is open a tap corrects, and it may be far below the screen.
  document.addEventListener("saved", () => document.querySelector("#correct").removeAttribute("open"));
}
