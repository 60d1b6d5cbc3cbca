// A small picture of a record, for lists.

import { svg } from "./dom.js";
import { along, bounds } from "./geometry.js";
import { lengthOf, wholeSheetOf } from "./record.js";

export function thumbnail(record) {
  const sheet = wholeSheetOf(record);
  // A drawing's lines follow from its dots, by rules that only the server knows.
  const lines = record.kind === "game" ? sheet.lines : [];
  const ends = lines.map((line) => [along(line, 0), along(line, lengthOf(record) - 1)]);
  const { lo, hi } = bounds([...sheet.dots, ...ends.flat()]);
  const side = Math.max(hi[0] - lo[0], hi[1] - lo[1], 6) + 2;
  const place = (p) => p.map((v, axis) => v - (lo[axis] + hi[axis] - side) / 2);
  const strokes = [0, 1, 2, 3].map((direction) => {
    const d = ends.filter((_, i) => lines[i][2] === direction).map(([p, q]) => `M${place(p)}L${place(q)}`).join("");
    return svg("path", { d, class: `ink-${direction}0` });
  });
  const dots = svg("path", { d: sheet.dots.map((p) => `M${place(p)}h0`).join(""), class: "dots" });
  return svg("svg", { viewBox: `0 0 ${side} ${side}`, class: "thumbnail", "aria-hidden": true }, ...strokes, dots);
}
