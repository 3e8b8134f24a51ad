import { type Document, sizeOn } from '../document/document.js';
import {
  areaOf,
  type Box,
  bottomOf,
  boxFromEdges,
  boxOf,
  clip,
  encloses,
  grow,
  overlaps,
  rightOf,
  without,
} from '../model/box.js';
import { boxesOnPage, type ListedBox, parseBoxes } from '../model/ignored-boxes.js';
import type { PagePair } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import type { Pair } from '../model/sides.js';

/** Points by which a mark may overhang its page and still lie wholly outside the boxes of `--only`. */
const OVERHANG = 1e4;

/** Where `--ignore` and `--only` put their boxes. */
export class PageBoxes {
  readonly listed: Record<'ignore' | 'only', ListedBox[]>;

  constructor(
    private readonly documents: Pair<Document>,
    { ignore, only }: Settings,
  ) {
    this.listed = { ignore: parseBoxes(ignore), only: parseBoxes(only) };
  }

  /** The boxes of one option on a pair of pages, cut down to the page. */
  on(pair: PagePair, option: 'ignore' | 'only'): ListedBox[] {
    const side = pair.original_page === null ? 'candidate' : 'original';
    const page = this.pageOf(pair);
    return boxesOnPage(this.listed[option], pair[`${side}_page`] ?? 0, this.documents[side].pages.length)
      .filter(({ box }) => overlaps(box, page))
      .map((listed) => ({ ...listed, box: clip(listed.box, page) }));
  }

  /** Whether `--only` and `--ignore` together leave anything of a pair to compare. */
  leavesSome(pair: PagePair): boolean {
    const chosen = this.on(pair, 'only').map(({ box }) => box);
    return this.listed.only.length === 0 || subtract(chosen, this.on(pair, 'ignore')).length > 0;
  }

  /** What `--only` leaves out, in boxes that do not overlap. */
  unchosen(pair: PagePair): Box[] {
    return this.listed.only.length > 0 ? subtract([this.pageOf(pair)], this.on(pair, 'only')) : [];
  }

  /** The same, in the largest boxes there are, so that whatever is left out lies wholly in one of them. */
  around(pair: PagePair): Box[] {
    if (this.listed.only.length === 0) return [];
    let boxes = [grow(this.pageOf(pair), OVERHANG)];
    for (const { box: hole } of this.on(pair, 'only')) {
      const parts = boxes.flatMap((box) => sidesOf(box, hole)).sort((a, b) => areaOf(b) - areaOf(a));
      boxes = parts.filter((part, index) => parts.findIndex((other) => encloses(other, part)) === index);
    }
    return boxes;
  }

  private pageOf(pair: PagePair): Box {
    const size = sizeOn('original', pair, this.documents) ?? sizeOn('candidate', pair, this.documents);
    return boxOf(size ?? { width: 0, height: 0 });
  }
}

function subtract(boxes: Box[], holes: ListedBox[]): Box[] {
  return holes.reduce((parts, hole) => parts.flatMap((part) => without(part, hole.box)), boxes);
}

/** All of a box that lies above a hole, all that lies below it, and the same to its left and right. */
function sidesOf(box: Box, hole: Box): Box[] {
  if (!overlaps(box, hole)) return [box];
  return [
    boxFromEdges(box.x, box.y, rightOf(box), hole.y),
    boxFromEdges(box.x, bottomOf(hole), rightOf(box), bottomOf(box)),
    boxFromEdges(box.x, box.y, hole.x, bottomOf(box)),
    boxFromEdges(rightOf(hole), box.y, rightOf(box), bottomOf(box)),
  ].filter(({ width, height }) => width > 0 && height > 0);
}
