// The interval for the start on show. It stays while that start does, so one can play on.

import { stream } from "./api.js";
import { byId } from "./dom.js";
import { recordOf, startOf } from "./record.js";
import { begin, inTurn, session } from "./session.js";

let assessed = null; // { subject, stop, result }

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
  draw(true, "Starting");
  try {
    await stream("assess", request, job.stop.signal, ({ progress, result, done }) => {
      job.result = result ?? job.result;
      byId("assess-progress").value = progress;
      draw(!done, job.result?.text ?? "Starting");
    });
  } catch (error) {
    if (assessed === job) draw(false, job.stop.signal.aborted ? "Stopped early." : error.message);
  }
}

export function dropStaleAssessment() {
  if (!assessed || assessed.subject === subject()) return;
  assessed.stop.abort();
  assessed = null;
  draw(false, "");
}

export function wireAssess() {
  byId("assess").onclick = assess;
  byId("assess-stop").onclick = () => assessed.stop.abort();
  byId("assess-game").onclick = () => inTurn(() => begin(recordOf(assessed.result.best), { shelve: true }));
}
