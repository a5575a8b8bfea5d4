// Sends a player's moves in order, each until the server has it. The game itself is kept there alone.
import { inTurn, load, redraw, show, shownPath, shownState } from "../result/live.js";
import { endTrouble, showTrouble } from "../result/trouble.js";
import { drop, handOverOldMarks, keep, newId, unsent, whenSentElsewhere } from "./unsent.js";

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 30_000];
const GATHER_MS = 50; // a return to a tab is several events
const PATIENCE_MS = 20_000;
let [retryTimer, retryDelay] = [0, FIRST_RETRY_MS];
/** The failure that the user has been told of. */
let told = "";
let catchUpTimer = 0;

const game = () => document.querySelector("#hints").dataset;
const oldestUnsent = () => unsent(game().family)[0];
const isFinished = () => Boolean(document.querySelector("#finished section"));

export function enableMoves() {
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-move]")) return;
    event.preventDefault();
    move({ [event.submitter.name]: event.submitter.value });
  });
  let wasFinished = isFinished();
  document.addEventListener("updated", () => {
    if (isFinished() && !wasFinished) document.querySelector("#finished").scrollIntoView({ block: "nearest" });
    wasFinished = isFinished();
    showUnsentTicks();
  });
  for (const type of ["online", "focus"]) addEventListener(type, catchUp);
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  whenSentElsewhere(() => document.hidden || catchUp());
  handOverOldMarks(game().oldName, (found) => move({ found }));
  if (oldestUnsent()) sendAll();
}

/** @param {Record<string, string>} fields As in play/moves.py. */
export function move(fields) {
  const made = { id: newId(), path: shownPath(), family: game().family, fields: { ...fields, seen: game().latest } };
  keep(made);
  showUnsentTicks();
  inTurn(async () => {
    // A correction may have been on its way, and the move is meant for the puzzle that it makes.
    if (unsent(made.family).some(({ id }) => id === made.id)) keep({ ...made, path: shownPath() });
    await sendUnsent();
  });
}

/** @returns {Record<string, string>[]} The fields of this puzzle's moves that are still on their way. */
export function unsentHere() {
  return unsent(game().family).filter(({ path }) => path === shownPath()).map(({ fields }) => fields);
}

function sendAll() {
  told = "";
  inTurn(sendUnsent);
}

/** Another tab or device may have moved meanwhile. If the server cannot be asked, the page stays as it is. */
function catchUp() {
  clearTimeout(catchUpTimer);
  catchUpTimer = setTimeout(async () => {
    if (oldestUnsent()) return inTurn(sendUnsent);
    const fresh = await load(shownPath()).then(({ page }) => page.querySelector("#hints")?.dataset, () => null);
    if (fresh && fresh.latest !== game().latest) redraw();
  }, GATHER_MS);
}

async function sendUnsent() {
  clearTimeout(retryTimer);
  for (let next = oldestUnsent(); next; next = oldestUnsent()) {
    try {
      await send(next).catch((error) => (error.status === 404 ? send(onShownVersion(next)) : Promise.reject(error)));
    } catch (error) {
      document.dispatchEvent(new Event("failed"));
      if (!error.isFinal) return tryLater(error.message);
      showTrouble(`The move was not kept. ${error.message}`, null);
    }
    drop(next);
  }
  [told, retryDelay] = ["", FIRST_RETRY_MS];
  endTrouble(sendAll);
}

/** @param {string} cause */
function tryLater(cause) {
  if (told !== cause) showTrouble(`${cause} Your moves will be sent later.`, sendAll);
  retryTimer = setTimeout(catchUp, retryDelay);
  [told, retryDelay] = [cause, Math.min(2 * retryDelay, LAST_RETRY_MS)];
}

/** @param {import("./unsent.js").Move} made One whose version was deleted, while the game lives on. */
function onShownVersion(made) {
  return { ...made, path: made.path.replace(/^[^~]*/, shownPath().split("~")[0]) };
}

/** @param {import("./unsent.js").Move} made */
async function send({ id, path, fields }) {
  const { row, col } = document.querySelector("#viewport").dataset; // keeps a huge grid's window where a hint took it
  const query = new URLSearchParams({ ...shownState(), row, col });
  const [body, headers] = [new URLSearchParams({ ...fields, id }), { "X-Requested-With": "sending.js" }];
  const { page, url } = await load(`${path}/move?${query}`, { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (path === shownPath()) show(page, url.searchParams);
  else redraw();
}

function showUnsentTicks() {
  const boxes = new Map([...document.querySelectorAll("#hints [role=checkbox]")].map((box) => [box.value, box]));
  for (const { tick, untick, again } of unsentHere()) {
    for (const box of again ? boxes.values() : [boxes.get(tick ?? untick)].filter(Boolean)) {
      box.name = tick ? "untick" : "tick";
      box.setAttribute("aria-checked", Boolean(tick));
      box.parentElement.classList.toggle("done", Boolean(tick));
    }
  }
}
