import type { GlyphRun, GlyphShape } from '../../document/display-list.js';
import type { Box, Point } from '../../model/box.js';
import type { Pair } from '../../model/sides.js';
import type { GlyphSpan } from '../../model/words.js';
import type { Change, Leeway, Relation } from './change.js';
import { glyphMark } from './marks.js';
import { relateWord } from './pair-words.js';
import { relate } from './relate.js';
import { fontChanges } from './relate-glyphs.js';

export interface Span extends GlyphSpan {
  run: GlyphRun;
}

/** Tells how two spellings of a word stand to each other, where both have as many glyphs. */
export class SpanRelater {
  /** Words that follow each other mostly share their runs, and so the changes of their style. */
  private last?: Pair<GlyphRun> & { changes: Change[] };

  constructor(
    private readonly pages: Pair<Box>,
    private readonly leeway: Leeway,
  ) {}

  /** Undefined if one leaves no ink, or a clip cuts it. `isEqual` is for the same glyphs in exactly the same places. */
  relate(a: Span, b: Span): { relation: Relation; isEqual: boolean } | undefined {
    let changes = this.styleChanges(a, b);
    if (!changes) return undefined;
    const steps: Point[] = [];
    let isEqual = true;
    for (let step = 0; step < a.count; step++) {
      const i = a.from + step;
      const j = b.from + step;
      const before = a.run.glyphs[i] as GlyphShape;
      const after = b.run.glyphs[j] as GlyphShape;
      const x = (b.run.places[2 * j] as number) - (a.run.places[2 * i] as number);
      const y = (b.run.places[2 * j + 1] as number) - (a.run.places[2 * i + 1] as number);
      steps.push({ x, y });
      isEqual &&= x === 0 && y === 0 && before.id === after.id;
      if (before.id !== after.id && !changes.some(isOtherGlyph))
        changes = withChange(changes, fontChanges(before, after, a.run.font, b.run.font)[0]);
    }
    return { relation: relateWord(steps, changes, this.leeway), isEqual };
  }

  /** All but the shapes of the glyphs. */
  private styleChanges(a: Span, b: Span): Change[] | undefined {
    const { last, pages } = this;
    if (last?.original === a.run && last.candidate === b.run) return last.changes;
    const original = glyphMark(a.run, a.item, a.from, a.count, pages.original);
    const candidate = glyphMark(b.run, b.item, b.from, b.count, pages.candidate);
    if (!original || !candidate || original.clips.length + candidate.clips.length > 0) return undefined;
    candidate.glyph = original.glyph;
    const { changes } = relate(original, candidate, this.leeway) as Relation;
    this.last = isPlain(a.run) && isPlain(b.run) ? { original: a.run, candidate: b.run, changes } : undefined;
    return changes;
  }
}

/** Whether a gradient, a pattern or a soft mask lies alike depends on the word's place. */
function isPlain({ fill, stroke, context }: GlyphRun): boolean {
  return context.softMasks.length === 0 && [fill, stroke].every((ink) => !ink || ink.paint.kind === 'colour');
}

function withChange(changes: Change[], change: Change | undefined): Change[] {
  return change ? [...changes.filter(({ property }) => property !== change.property), change] : changes;
}

function isOtherGlyph({ kind, property, weight }: Change): boolean {
  return kind === 'font' && property.startsWith('font') && weight !== 'unsure';
}
