import type { PageFrames } from '../checks/pixels/overlay.js';
import type { PageFonts } from '../document/pdf/reader.js';
import { quote } from '../model/printable.js';
import { type Pair, SIDES, type Side } from '../model/sides.js';
import type { WordChange } from '../pairing/words.js';
import { pixelTask } from '../raster/offload.js';
import type { Comparison } from './comparison.js';

/** Every substitute for a text font has the characters of Windows-1252. Control codes stand for no known character. */
const SAFE = /[\0-ÿŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€\ufffd]/;
/** Spellings of one font's name, such as ArialMT for Helvetica, which rewriters exchange. */
const ALIASES: [RegExp, string][] = [
  [/^[a-z]{6}\+|(ps)?mt$|ps(?=[-,]|$)|roman|regular|new|[^a-z0-9\u0080-\uffff]/g, ''],
  [/^arial/, 'helvetica'],
  [/oblique/, 'italic'],
];

/** Of changes that the pixels do not show, those that a substituted font may have drawn as nothing. */
export async function hiddenByFonts(
  changes: WordChange[],
  pages: Pair<number>,
  frames: PageFrames,
  comparison: Comparison,
): Promise<WordChange[]> {
  const risky = changes.filter((change) => SIDES.some((side) => hasRareCharacter(change, side)));
  if (risky.length === 0) return [];
  const facts = await comparison.inspect(pages);
  const substitutes = ({ substituted, complete }: PageFonts): boolean => substituted.length > 0 || !complete;
  const exposedSides = (change: WordChange): Side[] =>
    SIDES.filter((side) => hasRareCharacter(change, side) && substitutes(facts[side].fonts));
  const exposed = risky.filter((change) => exposedSides(change).length > 0);
  if (exposed.length === 0) return [];
  const boxes = exposed.map(({ box }) => box);
  const inked = await pixelTask(comparison.workspace, 'findInk', frames, boxes);
  // Ink proves that the characters were drawn if the other side surely drew as many, or has them as outlines or a scan.
  return exposed.filter((change, index) => {
    const lengths = SIDES.map((side) => [...change[side]].length);
    const vouched = exposedSides(change).length === 1 && (lengths.includes(0) || lengths[0] === lengths[1]);
    return !(vouched && inked[index]);
  });
}

/** Says so if the pages name different fonts that are not embedded, which Poppler may have drawn with one substitute. */
export function swappedFonts(fonts: Pair<PageFonts>): string[] {
  const only = (own: PageFonts, other: PageFonts): string | undefined =>
    own.substituted.find((name) => !other.substituted.map(familyOf).includes(familyOf(name)));
  const [before, after] = [only(fonts.original, fonts.candidate), only(fonts.candidate, fonts.original)];
  if (before === undefined || after === undefined) return [];
  const names = `${quote(before)} became ${quote(after)}`;
  return [`the font ${names}, but neither is embedded and Poppler drew a substitute for both; embed or install them`];
}

function hasRareCharacter(change: WordChange, side: Side): boolean {
  const others = [...change[side === 'original' ? 'candidate' : 'original']];
  return [...change[side]].some((character) => {
    const index = others.indexOf(character);
    return index >= 0 ? others.splice(index, 1).length === 0 : !SAFE.test(character);
  });
}

function familyOf(name: string): string {
  return ALIASES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), name.toLowerCase());
}
