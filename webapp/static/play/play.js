// Lets people find the words themselves. The server judges every guess.
import { enableKeys } from "./keys.js";
import { keepProgress } from "./memory.js";
import { enableMoves } from "./moves.js";
import { enablePointer } from "./pointer.js";
import { enableTracing } from "./tracing.js";

/** @param {HTMLElement} viewport */
export function enablePlay(viewport) {
  enableTracing();
  enablePointer(viewport);
  enableKeys(viewport);
  enableMoves();
  keepProgress();
}
