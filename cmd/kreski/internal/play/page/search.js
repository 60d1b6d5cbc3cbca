// Hint and finish, which both ask the server's search for the best way on.

import { stream } from "./api.js";
import { byId, count } from "./dom.js";
import { fit } from "./frame.js";
import { difference, same } from "./geometry.js";
import { complain, say } from "./message.js";
import { drawOverlay, marks } from "./overlay.js";
import { sheetOf, startsWith } from "./record.js";
import { advance, inTurn, seek, session } from "./session.js";

const hintSeconds = 1;

let running = null; // { stop, keep } for the search under way
let plan = null; // the best game found so far: following hints never makes it worse

export const cancelSearch = () => running?.stop.abort();

function showRunning(on) {
  const focused = document.activeElement.closest("#search-buttons, #search-running");
  byId("search-running").hidden = !on;
  byId("search-buttons").hidden = on;
  if (focused) byId(on ? "search-cancel" : "board").focus({ preventScroll: true });
}

// Returns the best sheet found, or null if the search was cancelled.
async function search(sheet, seconds) {
  const job = (running = { stop: new AbortController(), keep: false });
  let best = null;
  byId("search-progress").value = 0;
  byId("search-text").textContent = "Searching";
  byId("search-keep").disabled = true;
  showRunning(true);
  try {
    await stream("search", { sheet, seconds }, job.stop.signal, ({ progress, result }) => {
      byId("search-progress").value = progress;
      if (!result) return;
      best = result;
      byId("search-text").textContent = `Best: ${count(best.lines.length, "line")}`;
      byId("search-keep").disabled = false;
    });
    return best;
  } catch (error) {
    if (!job.stop.signal.aborted) complain(error);
    return job.keep ? best : null;
  } finally {
    running = null;
    showRunning(false);
  }
}

function betterPlan(sheet, found) {
  const holds = plan && plan.variant === sheet.variant && plan.rules === sheet.rules && same(plan.dots, found.dots);
  if (!holds || !startsWith(plan.lines, sheet.lines) || plan.lines.length < found.lines.length) plan = found;
  return plan;
}

// Searches, and gives use the result and the steps to it, if the position is still the same.
async function suggest(seconds, use) {
  await inTurn(() => {});
  if (running) return;
  const { record, view } = session, sheet = sheetOf(record);
  const found = await search(sheet, seconds);
  if (!found) return;
  inTurn(() => {
    if (session.view !== view) return null;
    const best = record.kind === "game" ? betterPlan(sheet, found) : found;
    if (best.lines.length <= view.lines.length && view.budgetLeft >= 0) return say("The search found nothing longer.");
    return use(best, record.kind === "game" ? best.lines.slice(record.cursor) : [difference(sheet.dots, best.dots)]);
  });
}

function hint(best, steps) {
  const { record, view } = session, lines = count(best.lines.length, "line");
  const take = () => inTurn(() => session.view === view && advance(steps.slice(0, 1)));
  if (record.kind === "game") {
    marks.hint = { move: view.moves.find(({ line }) => same(line, steps[0])) ?? { line: steps[0], dots: [] } };
    say(`The marked line leads to a game of ${lines}.`, { name: "Play it", run: take });
  } else {
    marks.hint = { dots: best.dots };
    fit(best.dots, false);
    say(`Add the pink dots and remove the ringed ones for ${lines}.`, { name: "Do it", run: take });
  }
  drawOverlay();
}

async function finish(best, steps) {
  const { cursor } = session.record;
  await advance(steps);
  const more = session.view.moves.length > 0 ? " The game could go on." : "";
  say(`The search reached ${count(best.lines.length, "line")}.${more}`, { name: "Take back", run: () => seek(cursor) });
}

export function wireSearch() {
  byId("hint").onclick = () => suggest(hintSeconds, hint);
  byId("finish").onclick = () => suggest(Number(byId("finish-time").value), finish);
  byId("search-cancel").onclick = cancelSearch;
  byId("search-keep").onclick = () => {
    running.keep = true;
    cancelSearch();
  };
}
