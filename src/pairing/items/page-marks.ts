import type { DisplayItem, Shown } from '../../document/display-list.js';
import { roughBounds } from '../../document/item-bounds.js';
import { areaOf, type Box, encloses, grow } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import type { GlyphPlace } from '../../model/words.js';
import { type Mark, marksOf } from './marks.js';
import { isWhite } from './paint.js';

/** Covers and backdrops are searched among at most this many marks that overlap. */
const MOST_NEIGHBOURS = 200;

/** The marks of one page in one medium. Those of the items that both sides share are made only if asked for. */
export class PageMarks {
  /** Of the items from `first` up to `end`, less the glyphs that are `taken`. */
  readonly marks: Mark[];
  private readonly byItem = new Map<number, (Mark | null)[]>();
  private readonly backdrops = new Map<number, (box: Box) => Mark[]>();
  private itemsNear?: (box: Box) => number[];

  constructor(
    private readonly items: DisplayItem[],
    private readonly page: Box,
    private readonly medium: keyof Shown,
    first: number,
    end: number,
    private readonly taken?: Map<number, Uint8Array>,
  ) {
    for (let place = first; place < end; place++) this.byItem.set(place, this.cut(place));
    this.marks = [];
    for (const marks of this.byItem.values()) for (const mark of marks) if (mark) this.marks.push(mark);
  }

  /** Null for a glyph that leaves no ink, and undefined for one of an item that both sides share. */
  glyph({ item, index }: GlyphPlace): Mark | null | undefined {
    return this.byItem.get(item)?.[index];
  }

  /** Whether it surely does not show: clear, white on bare paper, or under something opaque. */
  isHidden(mark: Mark): boolean {
    if (
      (mark.kind === 'image' ? mark.image.opacity : mark.ink?.opacity) === 0 &&
      !(mark.kind === 'glyph' && mark.stroke)
    )
      return true;
    if (mark.kind === 'annotation') return areaOf(mark.box) === 0;
    const neighbours = this.near(grow(mark.box, 1e-3), isWhite(mark) ? 0 : mark.order);
    if (neighbours.length > MOST_NEIGHBOURS && !isWhite(mark)) return false;
    const isWhiteThroughout = isWhite(mark) && !(mark.kind === 'glyph' && mark.stroke);
    if (isWhiteThroughout && neighbours.every((other) => other.order >= mark.order || isWhite(other))) return true;
    return neighbours.some(
      (other) => other.order > mark.order && isOpaque(other) && encloses(grow(other.box, 1e-3), mark.box),
    );
  }

  /** What is painted over some of a mark. A run of text counts as one annotation. */
  over(mark: Mark): Mark[] {
    return this.near(grow(mark.box, 1e-3), mark.order).filter(({ order }) => order > mark.order);
  }

  /** The last rectangle that was painted under all of a mark. */
  beneath(mark: Mark): Mark | undefined {
    const isUnder = ({ kind, order, box }: Mark): boolean =>
      kind === 'rect' && order < mark.order && encloses(grow(box, 1e-3), mark.box);
    return this.near(mark.box, 0).findLast(isUnder);
  }

  private cut(place: number): (Mark | null)[] {
    const item = this.items[place] as DisplayItem;
    return item.context.shown[this.medium] ? marksOf(item, place, this.page, this.taken?.get(place)) : [];
  }

  /** The marks that overlap a box, of the items from `first` on. */
  private near(box: Box, first: number): Mark[] {
    this.itemsNear ??= indexBoxes([...this.items.keys()], (place) =>
      roughBounds(this.items[place] as DisplayItem, this.page),
    );
    const marks: Mark[] = [];
    for (const place of this.itemsNear(box)) {
      if (place < Math.floor(first)) continue;
      if (!this.backdrops.has(place))
        this.backdrops.set(
          place,
          indexBoxes(this.backdrop(place), (mark) => mark.box),
        );
      for (const mark of this.backdrops.get(place)?.(box) ?? []) marks.push(mark);
    }
    return marks;
  }

  /** Text covers nothing, so one box for a whole run will do. */
  private backdrop(place: number): Mark[] {
    const item = this.items[place] as DisplayItem;
    if (item.kind !== 'glyphs') return (this.byItem.get(place) ?? this.cut(place)).filter((mark) => mark !== null);
    const box = roughBounds(item, this.page);
    const { context, fill, stroke } = item;
    return context.shown[this.medium] && (fill || stroke)
      ? [{ kind: 'annotation', id: '', order: place, context, box, clips: [], ink: stroke ?? fill }]
      : [];
  }
}

function isOpaque(mark: Mark): boolean {
  const { blend, softMasks, effects } = mark.context;
  if (blend !== 'Normal' || softMasks.length > 0 || effects !== '' || mark.clips.length > 0) return false;
  if (mark.kind === 'rect')
    return (
      mark.ink?.paint.kind === 'colour' &&
      mark.ink.paint.rgb !== undefined &&
      mark.ink.opacity === 1 &&
      !mark.ends &&
      !mark.dashesFrom
    );
  return (
    mark.kind === 'image' &&
    !mark.image.masked &&
    mark.image.opacity === 1 &&
    mark.image.matrix[1] === 0 &&
    mark.image.matrix[2] === 0
  );
}
