import { type Box, boxOf, clip, describePlace, encloses, grow } from '../../model/box.js';
import { overlapsAny } from '../../model/box-index.js';
import { colourDistance } from '../../model/colours.js';
import { quote } from '../../model/printable.js';
import { both, SIDES } from '../../model/sides.js';
import { type GlyphMark, type Mark, roomOfGlyph } from '../../pairing/items/marks.js';
import { PageMarks } from '../../pairing/items/page-marks.js';
import { isNoShift } from '../../raster/shift.js';
import { type Appearance, type Evidence, listsOf } from '../evidence.js';
import { isReal } from './suspects.js';

/** In points, and in levels: a glyph this large, and this unlike its backdrop, cannot be drawn without a trace. */
const PLAIN = { size: 2, contrast: 96 };
/** In points. Of a glyph at the page's edge, only a bare corner may be left. */
const EDGE = 0.01;
/** One glyph proves the loss, and a page may have thousands. */
const MOST_TRIED = 50;
/** Spaces, and ASCII's control codes. */
const BLANK = /^(?:[\s\p{Cf}]|(?=\p{ASCII})\p{Cc})+$/u;
/** In ems: the room of a glyph that is not embedded, and whose width is not known. */
const LEAST_ADVANCE = 0.25;

/**
 * Poppler draws some glyphs of a malformed font as nothing, and does not say so. Equal pixels then prove nothing about
 * a change to them. Gives a sentence for each side on which that happened.
 */
export async function findLostGlyphs(page: Evidence, appearance: Appearance): Promise<string[]> {
  const [lists, sizes] = [listsOf(page.data), both((side) => page.data[side].size)];
  const changed = page.pairing?.differences.filter((each) => isReal({ ...each, redrawn: false })) ?? [];
  if (!lists || !sizes || changed.length === 0 || !isNoShift(appearance.looked.shift)) return [];
  const isMasked = overlapsAny(page.masks.blanks);
  const sentences: string[] = [];
  for (const side of SIDES) {
    const inside = grow(boxOf(sizes[side]), -EDGE);
    const all = new PageMarks(lists[side].items, boxOf(sizes[side]), 'drawn', 0, 0);
    const tried = changed
      .flatMap(({ marks }) => marks[side].filter((mark) => mark.kind === 'glyph'))
      .filter((mark) => mustLeaveInk(mark) && encloses(inside, mark.box) && !isMasked(mark.box))
      .slice(0, MOST_TRIED)
      .filter((mark) => !all.over(mark).some(mayCover));
    const samples = tried.length > 0 ? await appearance.sample(tried.map(bodyOf)) : [];
    const lost = tried.find(({ ink }, index) => {
      const [sample, colour] = [samples[index], ink?.paint.kind === 'colour' ? ink.paint.rgb : undefined];
      return sample && colour && !sample.inked && colourDistance(sample.paper, colour) >= PLAIN.contrast;
    });
    if (!lost) continue;
    const font = quote(lost.run.font.name || 'unnamed');
    const cause = `text at ${describePlace(bodyOf(lost))} changed, and Poppler draws it as nothing`;
    sentences.push(`the ${side} lost content in drawing: ${cause}; embed a sound copy of the font ${font}`);
  }
  return sentences;
}

function mustLeaveInk(mark: GlyphMark): boolean {
  const { glyph, ink, clips, context } = mark;
  const isOpaque = ink?.opacity === 1 && context.blend === 'Normal' && context.softMasks.length === 0;
  const { width, height } = bodyOf(mark);
  return (
    isOpaque &&
    context.effects === '' &&
    clips.length === 0 &&
    glyph.placed &&
    !BLANK.test(glyph.text) &&
    Math.min(width, height) >= PLAIN.size
  );
}

/** Text and the borders of links cover nothing. */
function mayCover({ kind, context }: Mark): boolean {
  return kind !== 'annotation' || (context.annotation ?? 'Link') !== 'Link';
}

/** The box of a glyph that is not embedded is roomy enough to hold its neighbours too. */
function bodyOf(mark: GlyphMark): Box {
  const { glyph, box } = mark;
  if (glyph.substitute === undefined) return box;
  return clip(roomOfGlyph(mark, Math.max(glyph.advance, LEAST_ADVANCE)), box);
}
