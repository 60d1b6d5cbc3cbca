// A record is what the page keeps of a game, a drawing or a layout: its first
// dots, its steps, and a cursor, which is how many of them are on show. A game's
// step is a line. A drawing's or a layout's is a list of points to flip.
// It may also name the file that it came from, and a drawing may hold the start
// that it was begun from. Records are never changed in place.

import { difference } from "./geometry.js";

// The record of a sheet, which is the server's form of a position.
export function recordOf(sheet, kind = sheet.rules === "borrow" ? "drawing" : "game") {
  const { variant, rules, budget, dots, lines, notes } = sheet;
  const steps = kind === "game" ? lines : [];
  return { kind, variant, rules, budget, notes, dots, steps, cursor: steps.length, lines: kind === "drawing" ? lines : [] };
}

export function sheetOf(record) {
  const { variant, rules, budget, notes } = record;
  const shown = record.steps.slice(0, record.cursor);
  if (record.kind === "game") return { variant, rules, budget, notes, dots: record.dots, lines: shown };
  return { variant, rules, budget, notes, dots: difference(record.dots, shown.flat()), lines: record.lines };
}

// A game with all its moves. In a drawing or a layout, the steps past the cursor are undone.
export const wholeSheetOf = (record) => sheetOf(record.kind === "game" ? atStep(record, Infinity) : record);

// Whether a record holds more than a start.
export const begun = ({ steps, lines }) => steps.length > 0 || lines.length > 0;

export const lengthOf = ({ variant }) => parseInt(variant);

// Whether the notes say more than a title: who made the game, say.
export const credited = ({ notes: { Title, ...others } }) => Object.values(others).some((note) => note?.length > 0);

// The sheet before any move, with the title as its only note.
export const startOf = (record) => ({ ...sheetOf(record), lines: [], notes: { Title: record.notes.Title } });

export const atStep = (record, cursor) => ({ ...record, cursor: Math.max(0, Math.min(cursor, record.steps.length)) });

// Adds steps at the cursor. The later steps stay if these only repeat them.
// Otherwise it is another game, which the notes' author and source never made.
export function extended(record, steps) {
  const cursor = record.cursor + steps.length;
  if (startsWith(record.steps.slice(record.cursor), steps)) return { ...record, cursor };
  return { ...record, notes: { Title: record.notes.Title }, steps: [...record.steps.slice(0, record.cursor), ...steps], cursor };
}

export const startsWith = (steps, first) => first.every((step, i) => String(step) === String(steps[i]));
