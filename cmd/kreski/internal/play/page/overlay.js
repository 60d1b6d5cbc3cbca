// What lies over the position until the next move: the cursor, previews and a hint.

import { circle, radius, stroke } from "./board.js";
import { byId } from "./dom.js";
import { difference, pointsOf, same } from "./geometry.js";
import { session } from "./session.js";

export const marks = {
  cursor: null, // the point under the pointer, or that the keys have reached
  choice: null, // { at, moves, index } while the player picks a line
  hint: null, // { move } in a game, or { dots } in a drawing
};

// The moves that a click on a point may mean, cheapest first: those that put a
// dot there, or on a dot those that pass through it and add none.
export function movesAt(at, moves = session.view.moves) {
  const reach = ({ line, dots }) => (dots.length > 0 ? dots : pointsOf(line, session.view.length));
  return moves.filter((move) => reach(move).some((p) => same(p, at))).sort((a, b) => a.dots.length - b.dots.length);
}

const chosen = (move) => [stroke(move.line, "chosen"), ...move.dots.map((p) => circle(p, radius.start, "ghost"))];

function hinted({ move, dots }) {
  if (move) return chosen(move);
  const wanted = new Set(dots.map(String));
  return difference(session.view.dots.map(({ at }) => at), dots)
    .map((p) => (wanted.has(String(p)) ? circle(p, 0.1, "ghost") : circle(p, 0.24, "unwanted")));
}

export function drawOverlay() {
  const { cursor, choice, hint } = marks;
  const playing = session.record.kind === "game";
  const moves = choice?.moves ?? (cursor && playing ? movesAt(cursor) : []);
  const move = choice ? moves[choice.index] : moves.length === 1 && moves[0];
  byId("overlay").replaceChildren(
    ...(hint && !choice ? hinted(hint) : []),
    ...moves.filter((other) => other !== move).map((other) => stroke(other.line, "other")),
    ...(move ? chosen(move) : []),
    ...(cursor && !choice ? [circle(cursor, 0.39, "cursor")] : []),
  );
  byId("board").classList.toggle("playable", !playing || moves.length > 0);
}
