// Playing on the board.

import { ask } from "./api.js";
import { dismiss, offer, pick, pointedAt, preview } from "./chooser.js";
import { byId } from "./dom.js";
import { placeOf } from "./frame.js";
import { same } from "./geometry.js";
import { say } from "./message.js";
import { drawOverlay, marks, movesAt } from "./overlay.js";
import { sheetOf } from "./record.js";
import { advance, inTurn, session } from "./session.js";

// Does what a click on a point means: flips a dot in an editor, or plays there.
export const act = (at) => inTurn(async () => {
  const { record, view } = session;
  if (record.kind !== "game") return advance([[at]]);
  // With a full rack there are too many moves to list, so ask for this point's.
  const { moves: legal } = view.anywhere ? await ask("position", { sheet: sheetOf(record), through: at }) : view;
  const moves = movesAt(at, legal);
  if (moves.length === 1) return advance([moves[0].line]);
  if (moves.length > 1) return offer(at, moves);
  say(view.dots.some((dot) => same(dot.at, at)) ? "There is a dot there already." : "A dot there completes no line.");
});

function hover(event) {
  if (event.pointerType !== "mouse" || !session.view) return;
  const place = placeOf(event), at = place.map(Math.round);
  if (marks.choice) {
    const index = pointedAt(place);
    if (index >= 0) preview(index);
  } else if (!same(at, marks.cursor)) {
    marks.cursor = at;
    drawOverlay();
  }
}

function click(event) {
  if (!session.view) return;
  const place = placeOf(event);
  if (!marks.choice) return act(place.map(Math.round));
  const index = pointedAt(place);
  return index >= 0 ? pick(index) : dismiss();
}

export function wirePointer() {
  const board = byId("board");
  board.onpointermove = hover;
  board.onclick = click;
  board.onpointerleave = () => {
    marks.cursor = null;
    if (session.view) drawOverlay();
  };
}
