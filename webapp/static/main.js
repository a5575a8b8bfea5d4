// Every page works without these modules; they make it quicker.
import { enableActions } from "./actions.js";
import { followReading } from "./book.js";
import { showWorkOnSubmit } from "./busy.js";
import { enableChanges } from "./changes.js";
import { enableCorrection } from "./correct.js";
import { enableFilter } from "./filter.js";
import { enableLiveLinks } from "./live.js";
import { enablePanning } from "./pan.js";
import { keepRecent } from "./recent.js";
import { enableSelection } from "./select.js";
import { enableUpload, showBadLine } from "./upload.js";
import { enableZoom } from "./zoom.js";

document.documentElement.classList.add("scripted");
showWorkOnSubmit();
showBadLine();
keepRecent();
followReading();
if (document.querySelector("#upload")) enableUpload();

const viewport = document.querySelector("#viewport");
if (viewport) {
  if (viewport.closest(".windowed")) enablePanning(viewport);
  enableActions();
  enableChanges();
  enableCorrection(viewport);
  enableSelection(viewport);
  enableLiveLinks();
  enableFilter();
  enableZoom(viewport);
}
