// The title, the variant, the rules and the start. A change of the last three
// begins a new record under the same title, and the old one stays on the shelf.

import { byId, html } from "./dom.js";
import { revealBoard } from "./overlay.js";
import { begun, lengthOf, recordOf, sheetOf, startOf } from "./record.js";
import { advance, begin, inTurn, session, show } from "./session.js";
import { builtinNamed, builtinOf, builtins } from "./starts.js";

// What the lists were changed to, while the player has yet to say that the game may go.
let proposed = null; // some of { variant, rules, start }

function restart(changes, { kind = session.record.kind, keep } = {}) {
  const { record } = session, before = startOf(record), drawing = record.kind === "drawing";
  const { variant, rules, notes } = { ...before, ...changes };
  // A built-in start follows the variant: the cross is smaller for lines of four.
  const following = (dots) => builtinOf({ ...before, dots })?.dots[variant] ?? dots;
  // A drawing is no start. It remembers the one that it was begun from, if any.
  const start = builtinNamed(changes.start)?.dots[variant] ?? following(drawing ? (record.start ?? []) : before.dots);
  // A title that only names the old start, or its file, would mislead on another.
  const renamed = changes.start && (record.file || builtinNamed(notes.Title));
  const sheet = { variant, rules, budget: 0, lines: [], notes: renamed ? { Title: changes.start } : notes };
  if (rules === "borrow") {
    const drawn = drawing ? { budget: before.budget, dots: changes.dots ?? following(before.dots) } : { budget: start.length, dots: start };
    return begin({ ...recordOf({ ...sheet, ...drawn }), start }, { keep });
  }
  if (kind === "layout") return begin(recordOf({ ...sheet, dots: changes.dots ?? start }, kind), { keep });
  return begin(recordOf({ ...sheet, dots: start.length > 0 ? start : builtinNamed("cross").dots[variant] }), { keep });
}

// One arrow key changes a list, so a list acts at once only where that puts no work away.
async function propose(change) {
  const { record, view } = session, shown = { ...record, start: builtinOf(startOf(record))?.name };
  const changes = Object.entries({ ...proposed, ...change }).filter(([name, value]) => shown[name] !== value);
  proposed = changes.length > 0 ? Object.fromEntries(changes) : null;
  const designed = proposed?.start && !shown.start && view.dots.length > 0;
  if (proposed && !begun(record) && !designed) await accept(false);
}

function accept(keep) {
  const changes = proposed;
  proposed = null;
  return changes && restart(changes, { keep }).finally(drawSetup);
}

export function withdraw() {
  proposed = null;
  drawSetup();
}

const rulesMean = {
  standard: "Each move adds one dot.",
  bonus: "A line that needs no new dot earns one for later.",
  borrow: "Dots go anywhere: each costs 1, and each line pays 1 back.",
};

function terms({ variant, rules }) {
  const sharing = variant.endsWith("T") ? "may touch end to end" : "must be disjoint, with no dot in common";
  return `${variant}: lines have ${lengthOf({ variant })} dots, and two of one direction ${sharing}. ${rulesMean[rules]}`;
}

function drawSetup() {
  const { record } = session, shown = { ...record, start: builtinOf(startOf(record))?.name ?? "", ...proposed };
  document.title = record.notes.Title ? `${record.notes.Title} · kreski` : "kreski";
  if (document.activeElement !== byId("title")) byId("title").value = record.notes.Title ?? "";
  for (const id of ["variant", "rules", "budget", "start"]) byId(id).value = shown[id];
  byId("terms").textContent = terms(shown);
  const asking = byId("proposal").hidden && proposed;
  byId("proposal").hidden = !proposed;
  if (asking) byId("proposal").scrollIntoView({ block: "nearest" });
}

// Runs change in turn with a control's value. If it fails, the control goes back.
function onValue(id, change) {
  byId(id).onchange = ({ target }) => {
    const { value } = target;
    if (target.reportValidity()) inTurn(() => change(value).finally(drawSetup));
  };
}

export function wireSetup() {
  byId("start").prepend(...builtins.map(({ name }) => html("option", {}, name)));
  onValue("title", (Title) => show({ ...session.record, notes: { ...session.record.notes, Title } }));
  onValue("budget", (budget) => show({ ...session.record, budget: Number(budget) }));
  for (const id of ["variant", "rules", "start"]) onValue(id, (value) => propose({ [id]: value }));
  byId("proposal-accept").onclick = () => inTurn(() => accept(true)).then(revealBoard);
  byId("proposal-withdraw").onclick = withdraw;
  byId("new").onclick = () => inTurn(startAfresh);
  byId("edit").onclick = () => inTurn(() => restart({}, { kind: "layout" })).then(revealBoard);
  byId("play-layout").onclick = () => inTurn(() => restart({}, { kind: "game" })).then(revealBoard);
  // What is made on a cleared board is another design, so the one before stays on the shelf.
  byId("clear").onclick = () => inTurn(() => session.view.dots.length > 0 && advance([sheetOf(session.record).dots], { apart: true }));
}

// Begins an untitled game from the same start, or an empty layout or drawing.
export const startAfresh = () => restart({ dots: [], notes: {} });
