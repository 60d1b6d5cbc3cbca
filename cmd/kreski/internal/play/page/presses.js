// A double click is one press. The first half often changes what lies under the
// pointer, and the second half must not fall on that.

import { byId } from "./dom.js";
import { placeOf } from "./frame.js";
import { same } from "./geometry.js";
import { marks } from "./overlay.js";

const echoMilliseconds = 500;
// In pixels. A finger lands less exactly than a mouse.
const reach = { near: 6, far: 28 };
// These mean the same each time, so they may be pressed in quick succession.
const repeatable = "#undo, #redo, #zoom button, #options button, label, input, select";

let last = null; // { time, x, y, control, finger, point } of the latest press that counted
let echo = false; // whether the press under way only repeats it

// Whether a click came from a finger or a pen, which cannot point before it presses.
export const byFinger = (click) => click.detail > 0 && last?.finger;

function repeats(press) {
  if (!last || press.time - last.time > echoMilliseconds) return false;
  const again = press.control === last.control;
  if (again && press.control.matches(repeatable)) return false;
  if (again && press.point && same(press.point, last.point)) return true;
  // On a small board, the next point is nearer than a finger's error.
  const playingOn = again && press.control === byId("board") && !marks.choice;
  return Math.hypot(press.x - last.x, press.y - last.y) < (press.finger && !playingOn ? reach.far : reach.near);
}

function down(event) {
  const { timeStamp: time, clientX: x, clientY: y, target, pointerType, isPrimary } = event;
  const point = target === byId("board") && placeOf(event).map(Math.round);
  const press = { time, x, y, point, control: target.closest("button, label") ?? target, finger: pointerType !== "mouse" };
  // Text may still be selected, and the page scrolled or pinched.
  echo = isPrimary && press.control.matches(`${repeatable}, button, #board`) && repeats(press);
  if (!echo) last = press;
}

function swallow(event) {
  // A click without a count is the keyboard's or the page's own.
  if (!echo || (event.type === "click" && event.detail === 0)) return;
  if (event.type === "touchstart" && event.target !== byId("slider")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function wirePresses() {
  const first = { capture: true, passive: false };
  document.addEventListener("pointerdown", down, first);
  // A drag that scrolled the page pressed nothing.
  document.addEventListener("pointercancel", () => (last = null), first);
  for (const type of ["touchstart", "mousedown", "click"]) document.addEventListener(type, swallow, first);
}
