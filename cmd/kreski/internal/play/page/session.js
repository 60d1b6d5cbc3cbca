// The tab's record, and the server's view of it. Changes run one at a time, so a
// quick second click is judged against the position that the first one made.

import { ask } from "./api.js";
import { count } from "./dom.js";
import { complain } from "./message.js";
import { atStep, begun, credited, extended, sheetOf, startsWith } from "./record.js";
import { enlist, store } from "./storage.js";

export const session = { record: null, view: null };

const listeners = [];
let entry = null;
let queue = Promise.resolve();
let waiting = 0;

// The listener learns whether the record is a fresh one, or the last one changed.
export const onChange = (listener) => listeners.push(listener);

export function inTurn(task) {
  waiting++;
  document.body.setAttribute("aria-busy", true);
  queue = queue.then(task).catch(complain).finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
  return queue;
}

// Shows a record, if the server accepts it. Call this and the next two only in turn.
// from is the stored entry to replace, and shelve says whether Games should list it.
// With keep, Games lists the record before, even if that has no moves.
export async function show(record, { fresh = false, from = fresh ? null : entry, shelve = record.steps.length > 0, keep = false } = {}) {
  const view = await ask("position", { sheet: sheetOf(record) });
  // What the server began the tab with is on no shelf yet, and must be before it goes.
  const left = from !== entry && (keep || (session.record && begun(session.record))) ? entry : null;
  Object.assign(session, { record, view });
  for (const listener of listeners) listener(fresh);
  entry = from;
  try {
    enlist(left);
    entry = store(record, summary(record, view), from, shelve);
  } catch {
    complain(new Error("The browser cannot keep this game. Save it as a file, or delete some under Games."));
  }
}

export const begin = (record, options) => show(record, { ...options, fresh: true });

export const isOnShow = ({ id }) => id === entry?.id;

// A slip that was undone is dropped. A longer line of play stays on the shelf.
const longestSlip = 3;

// Adds steps at the cursor. With apart, the record as it was stays on the shelf in any case.
export function advance(steps, { apart = false } = {}) {
  const { record } = session;
  const next = extended(record, steps);
  const losesSteps = record.steps.length - record.cursor > longestSlip && !startsWith(next.steps, record.steps);
  const losesNotes = credited(record) && !credited(next);
  return show(next, apart || losesSteps || losesNotes ? { from: null } : {});
}

// Returns the way back to the record on show, with its notes and all that could be redone.
export function bookmark() {
  const { record } = session, from = entry;
  return () => inTurn(() => {
    const intact = startsWith(session.record.steps, record.steps) && !credited(record);
    return intact ? show(atStep(session.record, record.cursor)) : show(record, { from });
  });
}

export const stepBy = (steps) => inTurn(() => show(atStep(session.record, session.record.cursor + steps)));

let sought = null;

// Goes to a step. A dragged slider skips the ones that it has already left.
export function seek(cursor) {
  const queued = sought !== null;
  sought = cursor;
  if (queued) return;
  inTurn(() => {
    const target = sought;
    sought = null;
    return show(atStep(session.record, target));
  });
}

function summary(record, view) {
  if (record.kind === "layout") return `${record.variant} layout, ${count(view.dots.length, "dot")}`;
  const lines = record.kind === "game" ? record.steps.length : view.lines.length;
  return `${record.variant} ${record.rules}, ${count(lines, "line")}`;
}
