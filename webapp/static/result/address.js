// Writes the address bar. Safari throws after 100 changes in 30 s, so a long burst of them is thinned out.
const WINDOW_MS = 30_000;
const BURST = 30; // so many in the window are made at once, and the rest one in SLOW_MS
const SLOW_MS = 1000;
let inWindow = 0;
let timer = 0;
let wanted = "";

addEventListener("popstate", () => (wanted = "")); // it was meant for the entry that is left

/** @param {string} address */
export function replaceAddress(address) {
  wanted = address;
  if (inWindow < BURST) showAddress();
  else timer ||= setTimeout(showAddress, SLOW_MS);
}

/** @param {string} address */
export function pushAddress(address) {
  showAddress();
  if (!write("pushState", address)) location.assign(address); // or a reload would undo the change
}

/** Shows at once the address that may be waiting. */
export function showAddress() {
  clearTimeout(timer);
  timer = 0;
  if (wanted && wanted !== location.pathname + location.search) write("replaceState", wanted);
  wanted = "";
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {string} address
 * @returns {boolean} Whether the browser allowed it.
 */
function write(how, address) {
  inWindow += 1;
  setTimeout(() => (inWindow -= 1), WINDOW_MS);
  try {
    history[how](null, "", address);
    return true;
  } catch {
    return false;
  }
}
