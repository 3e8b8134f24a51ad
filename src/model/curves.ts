/** Keeps a curve with absurd coordinates from taking all memory. */
const MAX_STEPS = 1024;

/** Continues a flat list of x and y, from its last point, with lines that stay within `tolerance` of a Bézier curve. */
export function flattenCubic(
  into: number[],
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  x3: number,
  y3: number,
  tolerance: number,
): void {
  const x0 = into[into.length - 2] ?? x1;
  const y0 = into[into.length - 1] ?? y1;
  // Wang's bound: n equal steps stray by at most 3/4 of the largest second difference, over n squared.
  const bend = Math.max(Math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2), Math.hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3));
  const steps = Math.min(Math.ceil(Math.sqrt((0.75 * bend) / tolerance)), MAX_STEPS);
  for (let step = 1; step < steps; step++) {
    const t = step / steps;
    const s = 1 - t;
    into.push(
      s * s * (s * x0 + 3 * t * x1) + t * t * (3 * s * x2 + t * x3),
      s * s * (s * y0 + 3 * t * y1) + t * t * (3 * s * y2 + t * y3),
    );
  }
  into.push(x3, y3);
}
