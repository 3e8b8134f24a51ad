import { type Box, centreOf } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { onOneLine } from '../../text/lines.js';

/** In points. */
const BAND = 16;

/** Files things by band of the page. The result finds those on one line with a box, from the left. */
export function indexByLine<T extends { box: Box }>(items: T[]): (box: Box) => T[] {
  const bandOf = (box: Box): number => Math.floor(centreOf(box).y / BAND);
  const bands = groupBy(items, ({ box }) => bandOf(box));
  return (box) =>
    [-1, 0, 1]
      .flatMap((step) => bands.get(bandOf(box) + step) ?? [])
      .filter((item) => onOneLine(item.box, box))
      .sort((a, b) => a.box.x - b.box.x);
}
