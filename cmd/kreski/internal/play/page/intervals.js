// The best checked ends that this browser has seen for each start, and what they mean.
// An interval is { start, lower, best, capped, upper, method, anyDots }, where start
// and best are sheets, and the rest is as the server gives it.

import { count } from "./dom.js";
import { bounds } from "./geometry.js";
import { intervalAbout, storeInterval } from "./storage.js";

// What an interval depends on. Where the start lies on the grid is no part of that.
export function subjectOf({ variant, rules, budget, dots }) {
  const { lo } = bounds(dots);
  return [variant, rules, ...(rules === "borrow" ? [budget] : dots.map(([x, y]) => `${x - lo[0]},${y - lo[1]}`).sort())].join(" ");
}

export const intervalOf = (start) => intervalAbout(subjectOf(start));

// The better of each end. A run that is under way, or was cut off, has a lower end without its game.
export function narrowed(old, found) {
  const { lower, best, capped } = old && (old.best ? old.lower >= found.lower : old.lower > found.lower) ? old : found;
  const { upper = null, method, anyDots } = (old?.upper ?? Infinity) < (found.upper ?? Infinity) ? old : found;
  return { lower, best, capped, upper, method, anyDots };
}

export function keepInterval(start, found) {
  const old = intervalOf(start), Title = start.notes.Title || old?.start.notes.Title;
  storeInterval(subjectOf(start), { start: { ...start, notes: { Title } }, ...narrowed(old, found) });
}

export function headline({ lower, upper, capped }) {
  if (upper === null) return capped ? "Perhaps no end" : `At least ${count(lower, "line")}`;
  return lower === upper ? `Exactly ${count(lower, "line")}` : `${lower} to ${upper} lines`;
}

export function meaning({ lower, upper, capped, anyDots }, { rules }) {
  const game = rules === "borrow" ? "drawing" : "game", scope = rules === "borrow" ? "within this budget" : "from this start";
  const reached = capped
    ? `A ${game} was still going at ${lower} lines, where kreski stops counting.`
    : `The best ${game} known ${scope} has ${count(lower, "line")}.`;
  if (upper === null) return `${reached} No limit is proved.`;
  if (lower === upper) return `A ${game} ${scope} has ${count(lower, "line")}, and a proof shows that none has more. Both are checked.`;
  const blind = anyDots ? ` That limit depends only on the number of dots: it holds for any ${anyDots}, wherever they lie.` : "";
  return `${reached} A proof shows that none has more than ${upper}. Both are checked.${blind}`;
}
