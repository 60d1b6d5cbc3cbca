// The part of the grid that is on show, and the way between it and the screen.

import { byId } from "./dom.js";
import { bounds } from "./geometry.js";

const board = byId("board");
const zooms = [1, 1.5, 2.25, 3.5, 5];
const leastSide = 13;

let frame = null;
let zoomLevel = 0;
// SVG has too few digits for far-off coordinates, so it is drawn relative to this.
let origin = [0, 0];

export const local = (p) => [p[0] - origin[0], p[1] - origin[1]];
export const centre = () => [0, 1].map((axis) => Math.round((frame.lo[axis] + frame.hi[axis]) / 2));
// The nearest point of the frame.
export const framed = (p) => p.map((v, axis) => Math.max(frame.lo[axis], Math.min(v, frame.hi[axis])));

// Makes room for points and their neighbours. Unless fresh, the frame only ever
// grows, and seldom, so that the board keeps still under the pointer.
export function fit(points, fresh) {
  const { lo, hi } = bounds(points);
  if (fresh || !frame) {
    const spare = [0, 1].map((axis) => Math.max(1, Math.ceil((leastSide - hi[axis] + lo[axis]) / 2)));
    frame = { lo: lo.map((v, axis) => v - spare[axis]), hi: hi.map((v, axis) => v + spare[axis]) };
    origin = lo;
  } else if (points.length > 0) {
    frame.lo = frame.lo.map((v, axis) => (lo[axis] <= v ? lo[axis] - 2 : v));
    frame.hi = frame.hi.map((v, axis) => (hi[axis] >= v ? hi[axis] + 2 : v));
  }
  const [left, top] = local(frame.lo), [right, bottom] = local(frame.hi);
  const viewBox = [left - 0.7, top - 0.7, right - left + 1.4, bottom - top + 1.4].join(" ");
  if (viewBox === board.getAttribute("viewBox")) return;
  board.setAttribute("viewBox", viewBox);
  drawGrid(left, top, right, bottom);
}

// The grid runs past the frame, to fill a window of any shape.
function drawGrid(left, top, right, bottom) {
  const more = 2 * Math.max(right - left, bottom - top);
  let path = "";
  for (let x = left - more; x <= right + more; x++) path += `M${x} ${top - more}V${bottom + more}`;
  for (let y = top - more; y <= bottom + more; y++) path += `M${left - more} ${y}H${right + more}`;
  byId("grid").setAttribute("d", path);
}

// Where a pointer is, in steps of the grid and not rounded.
export function placeOf(event) {
  const p = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
  return [p.x + origin[0], p.y + origin[1]];
}

export const onScreen = (p) => new DOMPoint(...local(p)).matrixTransform(board.getScreenCTM());

// Scrolls to a part of the board, and zooms out as far as it takes to see all of it.
// Firefox's scrollIntoView misplaces shapes, so the distance is worked out here.
export function bringIntoView(node) {
  const paper = byId("paper"), margin = 20;
  const fits = ({ width, height }) => Math.max(width - paper.clientWidth, height - paper.clientHeight) < -2 * margin;
  while (zoomLevel > 0 && !fits(node.getBoundingClientRect())) zoom(-1);
  const box = node.getBoundingClientRect(), { left, top } = paper.getBoundingClientRect();
  const beyond = (from, to, room) => Math.min(from - margin, 0) + Math.max(to + margin - room, 0);
  paper.scrollBy(beyond(box.left - left, box.right - left, paper.clientWidth), beyond(box.top - top, box.bottom - top, paper.clientHeight));
}

// Zooms in or out by steps, about the middle of what is on show.
export function zoom(steps) {
  const paper = byId("paper"), before = zooms[zoomLevel];
  const middle = [paper.scrollLeft + paper.clientWidth / 2, paper.scrollTop + paper.clientHeight / 2];
  zoomLevel = Math.max(0, Math.min(zoomLevel + steps, zooms.length - 1));
  board.style.setProperty("--zoom", zooms[zoomLevel]);
  const [x, y] = middle.map((v) => (v * zooms[zoomLevel]) / before);
  paper.scrollTo(x - paper.clientWidth / 2, y - paper.clientHeight / 2);
  byId("zoom-in").disabled = zoomLevel === zooms.length - 1;
  byId("zoom-out").disabled = zoomLevel === 0;
}
