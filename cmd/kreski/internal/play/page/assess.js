// Assessing a start. The work belongs to that start and not to the board: it goes
// on whatever is played or edited meanwhile, and over a reload.

import { fetchFile, stopJob, stream } from "./api.js";
import { byId, html } from "./dom.js";
import { same } from "./geometry.js";
import { headline, intervalOf, keepInterval, meaning, narrowed, subjectOf } from "./intervals.js";
import { complain, say } from "./message.js";
import { chosenMethod, offerMethods } from "./methods.js";
import { revealBoard } from "./overlay.js";
import { recordOf, sheetOf, startOf, wholeSheetOf } from "./record.js";
import { download, fileName } from "./save.js";
import { begin, inTurn, session } from "./session.js";
import { startName } from "./starts.js";
import { intervals, setTabValue, shelf, tabValue } from "./storage.js";

let job = null; // { start, name, result, stopping } for the assessment under way
let outcome = null; // { start, text, details }: how the last one ended

const onBoard = (work) => work && subjectOf(work.start) === subjectOf(startOf(session.record));
const shownSheet = () => ({ ...sheetOf(session.record), lines: session.view.lines.map(({ line }) => line) });

function draw() {
  const start = startOf(session.record), kept = intervalOf(start);
  const interval = onBoard(job) && job.result ? narrowed(kept, job.result) : kept;
  const focused = document.activeElement.matches("#assess, #assess-stop");
  byId("assessment").hidden = !interval && !onBoard(outcome);
  byId("interval").textContent = interval ? headline(interval) : "";
  byId("assess-text").textContent = [interval && meaning(interval, start), onBoard(outcome) && outcome.text].filter(Boolean).join(" ");
  const details = (onBoard(outcome) && outcome.details) || [];
  byId("assess-details").hidden = details.length === 0;
  byId("assess-detail-list").replaceChildren(...details.map((detail) => html("li", {}, detail)));
  offerMethods(session.view.methods);
  byId("assess-choice").hidden = Boolean(job) || session.view.methods.length < 2;
  byId("assess-buttons").hidden = Boolean(job);
  byId("assess-running").hidden = !job;
  byId("assess-game").hidden = !kept?.best || same(kept.best.lines, shownSheet().lines);
  byId("assess-proof").hidden = (kept?.upper ?? null) === null;
  byId("compare").hidden = !kept && intervals().length === 0;
  if (job) {
    const whose = onBoard(job) ? "" : `For ${job.start.notes.Title || startName(job.start)}, as it was: `;
    byId("assess-activity").textContent = job.stopping ? "Checking what there is." : whose + (job.result?.text ?? "Starting.");
    byId("assess-so-far").textContent = onBoard(job) ? byId("interval").textContent : "";
    byId("assess-stop").disabled = Boolean(job.stopping);
  }
  if (focused) byId(job ? "assess-stop" : "assess").focus({ preventScroll: true });
}

// A game that is played or opened raises the lower end of an assessed start, as any other does.
export function drawAssessment() {
  const { record, view } = session, start = startOf(record), lower = view.lines.length;
  if (lower > intervalOf(start)?.lower && view.budgetLeft >= 0) keepInterval(start, { lower, best: shownSheet() });
  draw();
}

async function follow(start, path, request) {
  job = { start };
  outcome = null;
  byId("assess-progress").value = 0;
  draw();
  try {
    await stream(path, request, undefined, ({ job: name, progress, result }) => {
      if (name && !job.name) {
        setTabValue("assessing", { start, name: (job.name = name) });
        if (job.stopping) stop();
      }
      byId("assess-progress").value = progress;
      if (!result) return;
      job.result = result;
      draw();
    });
    setTabValue("assessing", null);
    keepInterval(start, job.result);
    const kept = intervalOf(start), { upper, text, details } = job.result;
    outcome = { start, details, text: kept.upper === upper ? text : "That limit is from an earlier run: this one did not better it." };
    const verdict = `${onBoard(job) ? "This" : "The other"} ${start.rules === "borrow" ? "budget" : "start"} is assessed: ${headline(kept).toLowerCase()}.`;
    // The panel may be out of sight. A message that offers something is not pushed aside.
    if (byId("message-action").hidden) say(verdict, { name: "Compare", run: () => byId("compare").click() });
  } catch (error) {
    // A reload also breaks the connection, and the next page must still find the job.
    if (!error.unreachable) setTabValue("assessing", null);
    // The ends so far were checked, whatever came after.
    if (job.result) keepInterval(start, job.result);
    outcome = { start, text: `The assessment failed: ${error.message}` };
  }
  job = null;
  draw();
}

// The games that the server should start from: the one on the board, and the longest others.
function knownGames(start) {
  const subject = subjectOf(start), played = shelf().map(({ record }) => record).filter(({ kind }) => kind === "game");
  const [longest] = played.filter((record) => subjectOf(record) === subject).sort((a, b) => b.steps.length - a.steps.length);
  return [wholeSheetOf(session.record), longest && wholeSheetOf(longest), intervalOf(start)?.best].filter(Boolean);
}

function assess() {
  if (job) return;
  const start = startOf(session.record), seconds = Number(byId("assess-time").value);
  follow(start, "assess", { sheet: start, games: knownGames(start), method: chosenMethod(), seconds, linger: true });
}

export function resumeAssessment() {
  const left = tabValue("assessing");
  if (left) follow(left.start, `follow?job=${left.name}`, {});
}

// What was proved so far is still checked and shown.
function stop() {
  job.stopping = true;
  if (job.name) stopJob(job.name).catch(complain);
  draw();
}

async function showBest() {
  const { record } = session, { best, lower } = intervalOf(startOf(record));
  const notes = { ...best.notes, Title: record.notes.Title || best.notes.Title };
  await begin({ ...recordOf({ ...best, notes }), start: record.start }, { shelve: true });
  if (best.lines.length < lower) say(`The game has ${lower} lines, and these are as many as the page holds.`);
}

async function saveProof() {
  const start = startOf(session.record), { upper } = intervalOf(start);
  const name = fileName(`${start.notes.Title || startName(start)} ${start.variant} ${upper}`, "proof", "cert");
  const report = (text) => {
    outcome = { start, text };
    draw();
  };
  report("Checking the proof once more.");
  try {
    download(await fetchFile("certificate", { sheet: start, bound: upper }), name);
    report(`Saved ${name}, which kreski check verifies.`);
  } catch (error) {
    report(`Not saved: ${error.message}.`);
  }
}

export function wireAssess() {
  byId("assess").onclick = () => inTurn(assess);
  byId("assess-stop").onclick = stop;
  byId("assess-game").onclick = () => inTurn(showBest).then(revealBoard);
  byId("assess-proof").onclick = saveProof;
}
