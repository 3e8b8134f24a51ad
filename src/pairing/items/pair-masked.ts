import type { DisplayItem, GlyphRun, Shown } from '../../document/display-list.js';
import type { Excused } from '../../masks/text/mask-text.js';
import { areaOf, type Box, boxOf, centreOf, clip, contains, type Size, translate } from '../../model/box.js';
import { transformBox } from '../../model/matrix.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { GlyphPlace } from '../../model/words.js';
import { familyOf } from '../../text/font-names.js';
import type { Change, Leeway } from './change.js';
import type { Difference } from './difference.js';
import { type GlyphMark, glyphMark, isLine, type Mark } from './marks.js';
import { PageMarks } from './page-marks.js';
import { relate } from './relate.js';
import { isSameGlyph } from './relate-glyphs.js';

/** The height of a glyph's body in ems. A tight clip takes no more than its tails and accents. */
const BODY = 0.65;
/** A glyph with less than this share of its body left is cut off. */
const MOSTLY = 0.85;

interface Sight {
  marks: GlyphMark[];
  state: 'visible' | 'partly hidden' | 'overlaid' | 'hidden';
}

/** What a mask does not excuse: the place, style and visibility of its text. `items` are the lists as they were. */
export function pairMasked(
  excused: Excused[],
  items: Pair<DisplayItem[]>,
  options: Omit<Leeway, 'areAlike'> & { sizes: Pair<Size>; medium: keyof Shown },
): Difference[] {
  if (!excused.some(({ glyphs }) => glyphs)) return [];
  const sightOf = mapSides((side) => sightTest(items[side], boxOf(options.sizes[side]), options.medium));
  // A pattern or a soft mask goes with its text, so it lies otherwise once that has another length.
  const leeway = { ...options, areAlike: () => true };
  return excused.flatMap(({ kind, text, boxes, glyphs, moved }): Difference[] => {
    if (!glyphs) return [];
    const sights = mapSides((side) => sightOf[side](glyphs[side]));
    const marks = mapSides((side) => sights[side].marks);
    const states = mapSides((side) => sights[side].state);
    if (SIDES.every((side) => states[side] === 'hidden')) return [];
    const changes = kind === 'replaced' ? styleChanges(marks, leeway) : [];
    if (changes.length === 0 && states.original !== states.candidate)
      changes.push({ kind: 'changed', property: 'text', values: states, weight: 'sure' });
    if (changes.length === 0 && !moved) return [];
    const by = { x: boxes.candidate.x - boxes.original.x, y: boxes.candidate.y - boxes.original.y };
    const words = [{ ...mapSides((side) => ({ text: text[side], box: boxes[side] })), rebroken: false }];
    return [
      { changes, by, moved, marks, words, boxes: [boxes.original, boxes.candidate], redrawn: false, overImage: false },
    ];
  });
}

function sightTest(items: DisplayItem[], page: Box, medium: keyof Shown): (places: GlyphPlace[]) => Sight {
  const all = new PageMarks(items, page, medium, 0, 0);
  const isOverlaid = (mark: Mark): boolean =>
    all
      .over(mark)
      .some(
        (other) =>
          other.kind !== 'annotation' && !isLine(other) && !other.stroke && contains(other.box, centreOf(mark.box)),
      );
  return (places) => {
    const inked = places.flatMap(({ item, index }) => {
      const run = items[item] as GlyphRun;
      return run.glyphs[index]?.box ? [glyphMark(run, item, index, 1, page)] : [];
    });
    const marks = inked.filter((mark) => mark !== null);
    const shown = marks.filter((mark) => !all.isHidden(mark));
    if (shown.length === 0) return { marks, state: 'hidden' };
    if (shown.length < inked.length || shown.some(isCutOff)) return { marks, state: 'partly hidden' };
    return { marks, state: shown.every(isOverlaid) ? 'overlaid' : 'visible' };
  };
}

function isCutOff({ box, glyph, run, x, y }: GlyphMark): boolean {
  const own = glyph.box as Box;
  const body = run.font.vertical ? own : clip(own, { x: 0, y: 0, width: glyph.advance, height: BODY });
  const placed = translate(transformBox(body, run.matrix), { x, y });
  return areaOf(clip(placed, box)) < MOSTLY * areaOf(placed) - 1e-6;
}

/** Each style of one side must be among those of the other. */
function styleChanges(marks: Pair<GlyphMark[]>, leeway: Leeway): Change[] {
  const styles = mapSides((side) => [...new Map(marks[side].map((mark) => [mark.run, mark])).values()]);
  if (SIDES.some((side) => styles[side].length === 0)) return [];
  const table = styles.original.map((a) =>
    styles.candidate.map((b) => {
      const { changes = [] } =
        relate(a, { ...a, run: b.run, context: b.context, ink: b.ink, stroke: b.stroke }, leeway) ?? {};
      return changes.flatMap((change): Change[] => (mayBeRewritten(change) ? [] : [{ ...change, weight: 'sure' }]));
    }),
  );
  const columns = styles.candidate.map((_, index) => table.map((row) => row[index] as Change[]));
  const unmatched = [...columns, ...table].find((others) => others.every((changes) => changes.length > 0));
  return [...(unmatched?.[0] ?? []), ...fontChanges(marks)];
}

/** Whether a change of a glyph's style is no more than writers differ in. */
export function mayBeRewritten({ weight, kind, property, values }: Change): boolean {
  if (weight !== 'unsure') return false;
  if (kind !== 'font') return property === 'colour' || property === 'compositing';
  const [before, after] = SIDES.map((side) => familyOf(values?.[side].replace(' (not embedded)', '') ?? ''));
  return before === after && !property.includes('unnamed');
}

/** Characters that both have tell more than names do. Some may come from a fallback font, so one shared font will do. */
function fontChanges({ original, candidate }: Pair<GlyphMark[]>): Change[] {
  const before = new Map(original.map(({ glyph }) => [glyph.text, glyph]));
  const verdicts = candidate.map(({ glyph }) => {
    const other = before.get(glyph.text);
    return other && isSameGlyph(other, glyph);
  });
  const families = new Set(original.map(({ run }) => familyOf(run.font.name)));
  const isNamedAlike = candidate.some(({ run }) => families.has(familyOf(run.font.name)));
  if (verdicts.includes(true) || (isNamedAlike && !verdicts.includes(false))) return [];
  const values = {
    original: original[0]?.run.font.name || 'unnamed',
    candidate: candidate[0]?.run.font.name || 'unnamed',
  };
  return [{ kind: 'font', property: 'font', values: isNamedAlike ? undefined : values, weight: 'sure' }];
}
