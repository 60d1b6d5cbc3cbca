// Puts the page together, and brings back what the tab last showed.

import { ask } from "./api.js";
import { dropStaleAssessment, wireAssess } from "./assess.js";
import { drawBoard } from "./board.js";
import { close, wireChooser } from "./chooser.js";
import { byId } from "./dom.js";
import { wireFiles } from "./files.js";
import { zoom } from "./frame.js";
import { wireKeys } from "./keys.js";
import { say } from "./message.js";
import { drawOverlay, marks } from "./overlay.js";
import { describe, drawPanel } from "./panel.js";
import { wirePointer } from "./pointer.js";
import { recordOf } from "./record.js";
import { cancelSearch, wireSearch } from "./search.js";
import { begin, inTurn, onChange, seek, stepBy } from "./session.js";
import { drawSetup, wireSetup } from "./setup.js";
import { resume, wireShelf } from "./shelf.js";
import { preference, setPreference, shelf, tabEntry } from "./storage.js";

function redraw(fresh) {
  cancelSearch();
  dropStaleAssessment();
  close();
  marks.hint = null;
  if (fresh) marks.cursor = null;
  drawBoard(fresh);
  drawOverlay();
  drawPanel();
  drawSetup();
  say(describe());
}

function wireLook() {
  const { dataset } = document.documentElement;
  dataset.theme = preference("theme") ?? "";
  byId("theme").onclick = () => {
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setPreference("theme", (dataset.theme = dark ? "light" : "dark"));
  };
  const showMoves = byId("show-moves");
  showMoves.checked = preference("moves") ?? false;
  showMoves.onchange = () => {
    setPreference("moves", showMoves.checked);
    drawBoard(false);
  };
  byId("zoom-in").onclick = () => zoom(1);
  byId("zoom-out").onclick = () => zoom(-1);
  byId("help").onclick = () => byId("help-dialog").showModal();
  zoom(0);
}

function wireHistory() {
  byId("undo").onclick = () => stepBy(-1);
  byId("redo").onclick = () => stepBy(1);
  byId("slider").oninput = ({ target }) => seek(Number(target.value));
}

async function start() {
  const { sheet, builtins } = await ask("start", {});
  wireSetup(builtins);
  const kept = tabEntry();
  try {
    if (kept) return await begin(kept.record, { from: kept });
  } catch (error) {
    // A damaged record gives way to a new game. A lost connection must not.
    if (error.unreachable) throw error;
  }
  const [latest] = shelf();
  await begin(recordOf(sheet), { shelve: false });
  if (latest) say(`Your last game is kept: ${latest.summary}.`, { name: "Continue it", run: () => resume(latest) });
}

onChange(redraw);
for (const wire of [wireLook, wireHistory, wirePointer, wireChooser, wireKeys, wireSearch, wireAssess, wireFiles, wireShelf]) wire();
inTurn(start);
