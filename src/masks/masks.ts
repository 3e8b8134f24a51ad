import type { DisplayList } from '../document/display-list.js';
import { type Document, sizeOn } from '../document/document.js';
import { readWords } from '../document/read-words.js';
import { type Box, boxOf, centreOf, clip, overlaps, POINTS_PER_INCH, type Point, roundBox } from '../model/box.js';
import { type IgnoredBox, ignoredOnPage, parseIgnoredBoxes } from '../model/ignored-boxes.js';
import { quote } from '../model/printable.js';
import type { AppliedMask, PagePair } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { matchWords } from '../text/match.js';
import { maskBoxes, outsideBoxes } from './text/boxes.js';
import { type MaskedText, maskText } from './text/mask-text.js';
import { withoutMatches } from './text/patterns.js';
import { Patterns } from './text/search.js';

/** Layout engines round the place of a word by about this many points. */
const LEAST_SLACK = 0.4;

/** A pair of pages with their masks applied to the words and the display lists. */
export interface MaskedPage {
  words: Pair<Word[]>;
  boxes: Box[];
  text?: MaskedText;
  applied: AppliedMask[];
}

/** `--ignore` and `--ignore-text` for one comparison. */
export class Masks {
  private readonly boxes: IgnoredBox[];
  private readonly patterns: Patterns | null;

  constructor(
    private readonly documents: Pair<Document>,
    private readonly settings: Settings,
  ) {
    const { ignore, ignoreText } = settings;
    this.boxes = parseIgnoredBoxes(ignore);
    this.patterns = ignoreText.length > 0 ? new Patterns(ignoreText) : null;
  }

  apply(pair: PagePair, words: Pair<Word[]>, lists?: Pair<DisplayList>): MaskedPage {
    const ignored = this.boxesOn(pair);
    const boxes = ignored.map(({ box }) => box);
    const slack = Math.max(this.settings.tolerance, LEAST_SLACK);
    const items = lists && mapSides((side) => lists[side].items);
    const text = this.patterns
      ? maskText(words, items, this.patterns, { slack, offset: this.pageOffset(words) })
      : undefined;

    return {
      words: maskBoxes(text?.words ?? words, boxes, text?.items ?? items),
      boxes,
      text,
      applied: [
        ...ignored.map(({ source, box }) => ({ source, box: roundBox(box), text: null })),
        ...(text?.applied ?? []),
      ],
    };
  }

  /** Masks one page, whatever the other side has: the words that are left, and the boxes that are not. */
  strip(words: Word[], page: number): { words: Word[]; boxes: Box[] } {
    const boxes = ignoredOnPage(this.boxes, page).map(({ box }) => box);
    const unmatched = this.patterns ? withoutMatches(words, this.patterns) : { words, boxes: [] };
    return { words: outsideBoxes(unmatched.words, boxes), boxes: [...boxes, ...unmatched.boxes] };
  }

  /** Whether two values differ only in what the patterns match. */
  readAlike(values: Pair<string>): boolean {
    const { original, candidate } = mapSides((side) => this.patterns?.hide(values[side]) ?? values[side]);
    return original === candidate;
  }

  /** Notes on the masks that apply to none of these pages. Not all their words have been read, so they are searched now, if need be. */
  async unused(pairs: PagePair[]): Promise<string[]> {
    if (pairs.length === 0) return [];
    const placed = new Set(pairs.flatMap((pair) => this.boxesOn(pair).map(({ source }) => source)));
    const boxes = this.boxes.filter(({ source }) => !placed.has(source));
    for (const side of SIDES) await this.searchRest(side, pairs);
    return [
      ...boxes.map(({ source }) => `--ignore ${quote(source)} matched nothing: it lies on none of the pages compared.`),
      ...this.unusedPatterns().map((source) => `--ignore-text ${quote(source)} matched nothing on the pages compared.`),
    ];
  }

  private async searchRest(side: Side, pairs: PagePair[]): Promise<void> {
    if (this.unusedPatterns().length === 0) return;
    const rest = pairs.flatMap((pair) => pair[`${side}_page`] ?? []);
    for await (const { page, words } of readWords(this.documents[side], rest)) {
      this.strip(words, page);
      if (this.unusedPatterns().length === 0) return;
    }
  }

  private unusedPatterns(): string[] {
    return this.patterns?.sources.filter((source) => !this.patterns?.used.has(source)) ?? [];
  }

  /** Cut down to the page. */
  private boxesOn(pair: PagePair): IgnoredBox[] {
    const size = sizeOn('original', pair, this.documents) ?? sizeOn('candidate', pair, this.documents);
    const page = boxOf(size ?? { width: 0, height: 0 });
    return ignoredOnPage(this.boxes, pair.original_page ?? pair.candidate_page ?? 0)
      .filter(({ box }) => overlaps(box, page))
      .map((ignored) => ({ ...ignored, box: clip(ignored.box, page) }));
  }

  /** How far most words moved, as far as `--align` makes up for it. */
  private pageOffset(words: Pair<Word[]>): Point {
    const { align, dpi } = this.settings;
    const kept = align > 0 ? matchWords(words).kept : [];
    const along = (axis: 'x' | 'y'): number => {
      const moves = kept.map(({ original, candidate }) => centreOf(candidate.box)[axis] - centreOf(original.box)[axis]);
      const usual = moves.sort((a, b) => a - b)[moves.length >> 1] ?? 0;
      return Math.abs(usual) <= ((align + 1) * POINTS_PER_INCH) / dpi ? usual : 0;
    };
    return { x: along('x'), y: along('y') };
  }
}
