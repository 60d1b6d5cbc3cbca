// Points are [x, y], and lines are [x, y, direction] by their first point.

const units = [[1, 0], [0, 1], [1, 1], [1, -1]];
export const directionNames = ["horizontal", "vertical", "falling", "rising"];

export const same = (a, b) => String(a) === String(b);
export const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);

// The point k steps along a line. k need not be whole.
export const along = ([x, y, direction], k) => [x + k * units[direction][0], y + k * units[direction][1]];

export const pointsOf = (line, length) => Array.from({ length }, (_, k) => along(line, k));

// The points that are in just one of two lists.
export function difference(a, b) {
  const points = new Map(a.map((p) => [String(p), p]));
  for (const p of b) if (!points.delete(String(p))) points.set(String(p), p);
  return [...points.values()];
}

export function bounds(points) {
  const lo = [...(points[0] ?? [0, 0])], hi = [...lo];
  for (const p of points) {
    for (const axis of [0, 1]) {
      lo[axis] = Math.min(lo[axis], p[axis]);
      hi[axis] = Math.max(hi[axis], p[axis]);
    }
  }
  return { lo, hi };
}
