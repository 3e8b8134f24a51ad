import { listedMarks } from './listed.mjs';

/** In points, but for colours and opacities, which run from 0 to 1. */
const TOLERANCES = { place: 0.1, size: 0.01, width: 0.01, colour: 0.002, opacity: 0.002 };
/** An annotation's border or icon may reach this far out of its rectangle, in points. */
const ANNOTATION_MARGIN = 20;

/**
 * Sets a display list against MuPDF's marks of the same page. Gives the number of marks on both sides, and those
 * that the other side lacks, each with the first property in which the nearest there differs.
 */
export function compareWithTrace(list, traced) {
  const all = listedMarks(list);
  const listed = all.filter(({ kind }) => kind !== 'annotation');
  const [inList, inTrace] = [byPlace(listed), byPlace(traced)];
  // What each renderer makes up for an annotation is its own, and the list has only the first tile of a pattern.
  const boxes = all.flatMap(({ box }) => box ?? []);
  const patterned = new Set(listed.filter((mark) => mark.patterned).flatMap((mark) => inTrace(mark)));
  const isDue = ({ kind, clips, place }) =>
    kind !== 'clip' &&
    place[0] !== Infinity &&
    !clips.some((clip) => clip.some((mark) => patterned.has(mark))) &&
    !boxes.some((box) => isNear(place, box));
  const due = traced.filter(isDue);
  const lacking = (marks, near, side) =>
    marks.flatMap((mark) => {
      const faults = near(mark).map((other) => difference(mark, other));
      return faults.includes(undefined) ? [] : { side, property: faults[0] ?? 'place', mark };
    });
  return {
    count: listed.length + due.length,
    strays: [...lacking(listed, inTrace, 'list'), ...lacking(due, inList, 'MuPDF')],
  };
}

/** Makes the search for the marks of the same kind and place as another. */
function byPlace(marks) {
  const cellOf = ({ kind, place: [x = 0, y = 0] }, across = 0, down = 0) =>
    `${kind} ${Math.round(x + across)} ${Math.round(y + down)}`;
  const cells = new Map();
  for (const mark of marks) {
    if (!cells.has(cellOf(mark))) cells.set(cellOf(mark), []);
    cells.get(cellOf(mark)).push(mark);
  }
  const reach = [-TOLERANCES.place, TOLERANCES.place];
  return (mark) =>
    [...new Set(reach.flatMap((across) => reach.map((down) => cellOf(mark, across, down))))]
      .flatMap((cell) => cells.get(cell) ?? [])
      .filter((other) => agree('place', mark, other));
}

function difference(mark, other) {
  return Object.keys(TOLERANCES).find((property) => !agree(property, mark, other));
}

/** A grey agrees with three equal components. */
function agree(property, ...marks) {
  const [first, second] = marks.map((mark) => [mark[property] ?? []].flat()).sort((a, b) => b.length - a.length);
  return (
    second.length === 0 ||
    first.every((value, at) => Math.abs(value - second[at % second.length]) <= TOLERANCES[property])
  );
}

function isNear([left, top], { x, y, width, height }) {
  return [
    [left - x, width],
    [top - y, height],
  ].every(([offset, length]) => offset >= -ANNOTATION_MARGIN && offset <= length + ANNOTATION_MARGIN);
}
