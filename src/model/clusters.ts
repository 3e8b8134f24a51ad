import { type Box, bottomOf, grow, overlaps, union } from './box.js';

export interface Cluster<T> {
  box: Box;
  members: T[];
}

/** Groups things until no two groups' boxes are within the gap of each other. Groups come from the top down. */
export function cluster<T extends { box: Box }>(items: T[], gapX: number, gapY: number = gapX): Cluster<T>[] {
  let clusters = items.map((item): Cluster<T> => ({ box: item.box, members: [item] }));
  // A merged box may reach a group that the sweep has left behind.
  for (let before = Infinity; clusters.length < before; clusters = sweep(clusters, gapX, gapY))
    before = clusters.length;
  return clusters.sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
}

function sweep<T>(clusters: Cluster<T>[], gapX: number, gapY: number): Cluster<T>[] {
  const done: Cluster<T>[] = [];
  let open: Cluster<T>[] = [];
  for (const next of clusters.sort((a, b) => a.box.y - b.box.y)) {
    const reach = grow(next.box, gapX, gapY);
    let merged = next;
    open = open.filter((other) => {
      if (overlaps(reach, other.box)) merged = merge(other, merged);
      else if (bottomOf(other.box) <= reach.y) done.push(other);
      else return true;
      return false;
    });
    open.push(merged);
  }
  return done.concat(open);
}

function merge<T>(a: Cluster<T>, b: Cluster<T>): Cluster<T> {
  const [large, small] = a.members.length >= b.members.length ? [a, b] : [b, a];
  for (const member of small.members) large.members.push(member);
  return { box: union(a.box, b.box), members: large.members };
}
