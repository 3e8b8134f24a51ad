import type { DisplayList } from '../document/display-list.js';
import type { Document } from '../document/document.js';
import { readWords } from '../document/read-words.js';
import { type Box, centreOf, POINTS_PER_INCH, type Point, roundBox } from '../model/box.js';
import { boxesOnPage } from '../model/ignored-boxes.js';
import { pairListed } from '../model/page-list.js';
import { quote } from '../model/printable.js';
import type { AppliedMask, PagePair } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { matchWords } from '../text/match.js';
import { PageBoxes } from './page-boxes.js';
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

/** `--ignore`, `--only` and `--ignore-text` for one comparison. */
export class Masks {
  readonly boxes: PageBoxes;
  /** The original's page for each of the candidate's, as far as the options say. */
  private readonly partners: Map<number | null, number | null>;
  private readonly patterns: Patterns | null;

  constructor(
    private readonly documents: Pair<Document>,
    private readonly settings: Settings,
  ) {
    const { ignoreText } = settings;
    this.boxes = new PageBoxes(documents, settings);
    const listed = pairListed(
      settings,
      mapSides((side) => documents[side].pages.length),
    );
    this.partners = new Map(listed.map((pair) => [pair.candidate_page, pair.original_page]));
    this.patterns = ignoreText.length > 0 ? new Patterns(ignoreText) : null;
  }

  apply(pair: PagePair, words: Pair<Word[]>, lists?: Pair<DisplayList>): MaskedPage {
    const ignored = this.boxes.on(pair, 'ignore');
    const boxes = [...ignored.map(({ box }) => box), ...this.boxes.around(pair)];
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
        ...this.boxes.unchosen(pair).map((box) => ({ source: '--only', box: roundBox(box), text: null })),
        ...(text?.applied ?? []),
      ],
    };
  }

  /** Masks one page, whatever the other side has: the words that are left, and the boxes that are not. */
  strip(words: Word[], page: number, side: Side): { words: Word[]; boxes: Box[] } {
    const partner = side === 'candidate' && !this.settings.matchPages ? this.partners.get(page) : null;
    const count = this.documents[partner ? 'original' : side].pages.length;
    const boxes = boxesOnPage(this.boxes.listed.ignore, partner ?? page, count).map(({ box }) => box);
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
    const boxes = (['ignore', 'only'] as const).flatMap((option) => {
      const placed = new Set(pairs.flatMap((pair) => this.boxes.on(pair, option).map(({ source }) => source)));
      return this.boxes.listed[option].flatMap(({ source }) =>
        placed.has(source) ? [] : `--${option} ${quote(source)}`,
      );
    });
    for (const side of SIDES) await this.searchRest(side, pairs);
    return [
      ...boxes.map((flag) => `${flag} matched nothing: it lies on none of the pages compared.`),
      ...this.unusedPatterns().map((source) => `--ignore-text ${quote(source)} matched nothing on the pages compared.`),
    ];
  }

  private async searchRest(side: Side, pairs: PagePair[]): Promise<void> {
    if (this.unusedPatterns().length === 0) return;
    const rest = pairs.flatMap((pair) => pair[`${side}_page`] ?? []);
    for await (const { page, words } of readWords(this.documents[side], rest)) {
      this.strip(words, page, side);
      if (this.unusedPatterns().length === 0) return;
    }
  }

  private unusedPatterns(): string[] {
    return this.patterns?.sources.filter((source) => !this.patterns?.used.has(source)) ?? [];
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
