// Every page works without these modules; they make it quicker.
import { enableActions } from "./result/actions.js";
import { copyLink } from "./copy.js";
import { followReading } from "./book.js";
import { showWorkOnSubmit } from "./busy.js";
import { enableChanges } from "./result/changes.js";
import { enableClicks } from "./result/clicks.js";
import { enableCorrection } from "./result/correct.js";
import { enableFilter } from "./result/filter.js";
import { enableLiveLinks } from "./result/live.js";
import { enableMaking } from "./make.js";
import { enablePanning } from "./result/pan.js";
import { enablePhone } from "./phone.js";
import { enablePlay } from "./play/play.js";
import { enablePreview } from "./preview.js";
import { keepRecent } from "./recent.js";
import { enableSelection } from "./result/select.js";
import { enableSending, showBadLine } from "./sending.js";
import { enableUpload } from "./upload.js";
import { enableZoom } from "./result/zoom.js";
import { watchHistory } from "./history.js";

document.documentElement.classList.add("scripted");
showWorkOnSubmit();
enableSending();
showBadLine();
keepRecent();
watchHistory();
followReading();
if (document.querySelector("#upload")) enableUpload();
document.querySelectorAll("#making").forEach((form) => enableMaking(form));
document.querySelectorAll("#printing").forEach((form) => enablePreview(form));
document.querySelectorAll("#phone").forEach((form) => enablePhone(form));
document.querySelector("#copy-link")?.addEventListener("click", copyLink);

const viewport = document.querySelector("#viewport");
if (viewport) {
  if (viewport.closest(".windowed")) enablePanning(viewport);
  if (document.querySelector("#hints")) enablePlay(viewport); // after panning and before correcting, which share its clicks
  enableActions();
  enableChanges();
  enableClicks();
  enableCorrection(viewport);
  enableSelection(viewport);
  enableLiveLinks();
  enableFilter();
  enableZoom(viewport);
}
