// The title, the variant, the rules and the start. A change of the last three
// begins a new record, and the old one stays on the shelf.

import { byId, html } from "./dom.js";
import { difference } from "./geometry.js";
import { recordOf, sheetOf, startOf } from "./record.js";
import { advance, begin, inTurn, session, show } from "./session.js";

// The built-in starts: a list of { name, dots }, where dots has a list for each variant.
let builtins = [];

const builtinOf = ({ variant, dots }) => builtins.find((builtin) => difference(builtin.dots[variant], dots).length === 0);

function restart(changes, kind = session.record.kind) {
  const before = { ...startOf(session.record), notes: {} }, sheet = { ...before, ...changes };
  // A built-in start follows the variant: the cross is smaller for lines of four.
  if (changes.variant) sheet.dots = builtinOf(before)?.dots[sheet.variant] ?? sheet.dots;
  if (sheet.rules !== "borrow") return begin(recordOf(sheet, kind === "layout" ? kind : "game"));
  return begin(recordOf({ ...sheet, budget: before.rules === "borrow" ? sheet.budget : sheet.dots.length }));
}

export function drawSetup() {
  const { record } = session;
  document.title = record.notes.Title ? `${record.notes.Title} · kreski` : "kreski";
  if (document.activeElement !== byId("title")) byId("title").value = record.notes.Title ?? "";
  byId("variant").value = record.variant;
  byId("rules").value = record.rules;
  byId("budget").value = record.budget;
  byId("start").value = builtinOf(startOf(record))?.name ?? "";
}

// Runs change in turn with a control's value. If it fails, the control goes back.
function onValue(id, change) {
  byId(id).onchange = ({ target }) => {
    const { value } = target;
    if (target.reportValidity()) inTurn(() => change(value).finally(drawSetup));
  };
}

export function wireSetup(starts) {
  builtins = starts;
  byId("start").prepend(...builtins.map(({ name }) => html("option", {}, name)));
  onValue("title", (Title) => show({ ...session.record, notes: { ...session.record.notes, Title } }));
  onValue("budget", (budget) => show({ ...session.record, budget: Number(budget) }));
  onValue("variant", (variant) => restart({ variant }));
  onValue("rules", (rules) => restart({ rules }));
  onValue("start", (name) => restart({ dots: builtins.find((builtin) => builtin.name === name).dots[session.record.variant] }));
  byId("new").onclick = () => inTurn(() => restart(session.record.kind === "game" ? {} : { dots: [] }));
  byId("edit").onclick = () => inTurn(() => restart({}, "layout"));
  byId("play-layout").onclick = () => inTurn(() => restart({ notes: session.record.notes }, "game"));
  byId("clear").onclick = () => inTurn(() => session.view.dots.length > 0 && advance([sheetOf(session.record).dots]));
}
