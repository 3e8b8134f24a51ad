import type { DisplayItem, Shown } from '../../document/display-list.js';
import { roughBounds } from '../../document/item-bounds.js';
import { areaOf, type Box, encloses, grow } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import type { GlyphPlace } from '../../model/words.js';
import { type Mark, marksOf } from './marks.js';
import { isWhite } from './paint.js';

/** The marks of one page in one medium. Those of the items that both sides share are made only if asked for. */
export class PageMarks {
  /** Of the items from `first` up to `end`, less the glyphs that are `taken`. */
  readonly marks: Mark[];
  private readonly byItem = new Map<number, (Mark | null)[]>();
  private readonly backdrops = new Map<number, (box: Box) => Mark[]>();
  private coversNear?: (box: Box) => number[];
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
    const isWhiteThroughout = isWhite(mark) && !(mark.kind === 'glyph' && mark.stroke);
    const isOnPaper = (other: Mark): boolean => other.order >= mark.order || isWhite(other);
    if (isWhiteThroughout && this.near(grow(mark.box, 1e-3), 0).every(isOnPaper)) return true;
    return this.isCovered(mark);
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

  /** Only an item whose own bounds hold the mark can cover it, and few do. */
  private isCovered({ box, order }: Mark): boolean {
    const covers = (bounds: Box): boolean => encloses(grow(bounds, 1e-3), box);
    this.coversNear ??= this.indexItems((item) => item.kind !== 'glyphs' && item.kind !== 'annotation');
    const reach = grow(box, 1e-3);
    return this.coversNear(reach).some(
      (place) =>
        place >= Math.floor(order) &&
        covers(roughBounds(this.items[place] as DisplayItem, this.page)) &&
        this.backdropAt(place)(reach).some((other) => other.order > order && isOpaque(other) && covers(other.box)),
    );
  }

  private indexItems(isWanted: (item: DisplayItem) => boolean): (box: Box) => number[] {
    const places = [...this.items.keys()].filter((place) => isWanted(this.items[place] as DisplayItem));
    return indexBoxes(places, (place) => roughBounds(this.items[place] as DisplayItem, this.page));
  }

  private backdropAt(place: number): (box: Box) => Mark[] {
    const near = this.backdrops.get(place) ?? indexBoxes(this.backdrop(place), (mark) => mark.box);
    this.backdrops.set(place, near);
    return near;
  }

  private cut(place: number): (Mark | null)[] {
    const item = this.items[place] as DisplayItem;
    return item.context.shown[this.medium] ? marksOf(item, place, this.page, this.taken?.get(place)) : [];
  }

  /** The marks that overlap a box, of the items from `first` on. */
  private near(box: Box, first: number): Mark[] {
    this.itemsNear ??= this.indexItems(() => true);
    return this.itemsNear(box).flatMap((place) => (place < Math.floor(first) ? [] : this.backdropAt(place)(box)));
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
