// The interval for the start on show. It stays while that start does, so one can play on.

import { stopJob, stream } from "./api.js";
import { byId } from "./dom.js";
import { complain } from "./message.js";
import { recordOf, startOf } from "./record.js";
import { begin, inTurn, session } from "./session.js";

let assessed = null; // { subject, stop, name, result }

// What an interval depends on.
function subject() {
  const { variant, rules, budget, dots } = startOf(session.record);
  return String([variant, rules, rules === "borrow" ? budget : dots.map(String).sort()]);
}

function draw(running, text) {
  const result = assessed?.result;
  const focused = document.activeElement.matches("#assess, #assess-stop");
  byId("assessment").hidden = !assessed;
  byId("assess").hidden = byId("assess-time").hidden = running;
  byId("assess-stop").hidden = byId("assess-progress").hidden = !running;
  byId("assess-game").hidden = running || !result?.best;
  byId("interval").textContent = result ? `${result.lower} ≤ best${result.upper === null ? "" : ` ≤ ${result.upper}`}` : "";
  byId("assess-text").textContent = text;
  if (focused) byId(running ? "assess-stop" : "assess").focus({ preventScroll: true });
}

async function assess() {
  await inTurn(() => {});
  assessed?.stop.abort();
  const job = (assessed = { subject: subject(), stop: new AbortController(), result: null });
  const request = { sheet: startOf(session.record), seconds: Number(byId("assess-time").value) };
  byId("assess-progress").value = 0;
  byId("assess-stop").disabled = false;
  draw(true, "starting");
  try {
    await stream("assess", request, job.stop.signal, ({ job: name, progress, result, done }) => {
      job.name = name;
      job.result = result ?? job.result;
      byId("assess-progress").value = progress;
      draw(!done, job.result?.text ?? "starting");
    });
  } catch (error) {
    if (assessed === job) draw(false, job.stop.signal.aborted ? "Stopped." : error.message);
  }
}

// The proof so far is still checked and shown, unless the job has not yet begun.
function stop() {
  byId("assess-stop").disabled = true;
  if (assessed.name) stopJob(assessed.name).catch(complain);
  else assessed.stop.abort();
}

export function dropStaleAssessment() {
  if (!assessed || assessed.subject === subject()) return;
  assessed.stop.abort();
  assessed = null;
  draw(false, "");
}

export function wireAssess() {
  byId("assess").onclick = assess;
  byId("assess-stop").onclick = stop;
  byId("assess-game").onclick = () => inTurn(() => begin(recordOf(assessed.result.best), { shelve: true }));
}
