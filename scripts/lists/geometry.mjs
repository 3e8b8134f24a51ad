// Apart from the product's own, so that a fault there cannot hide itself.

export function transform(points, [a, b, c, d, e, f]) {
  return points.map((value, at) => (at % 2 ? b * points[at - 1] + d * value + f : a * value + c * points[at + 1] + e));
}

export function scaleOf([a, b, c, d]) {
  return Math.sqrt(Math.abs(a * d - b * c));
}

/** Left, top, right and bottom. */
export function boundsOf(points) {
  const edges = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [at, value] of points.entries()) {
    edges[at % 2] = Math.min(edges[at % 2], value);
    edges[2 + (at % 2)] = Math.max(edges[2 + (at % 2)], value);
  }
  return edges;
}
