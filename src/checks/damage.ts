import type { Message } from '../document/pdf/poppler/messages.js';
import { boxOf, type Size, scale } from '../model/box.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Comparison } from '../run/comparison.js';
import type { Material } from '../run/gather.js';
import { sizeChange } from '../run/sizes.js';
import { swappedFonts } from '../run/substitutes.js';

/** What stands between a pair of pages that look alike and a pass. */
export interface Unseen {
  /** There is nothing to judge. */
  failures: string[];
  /** Something was drawn, but not all. */
  losses: string[];
  /** A change of size that Poppler does not draw. */
  resized: string | null;
}

/** Poppler's own complaints are always collected; the files' objects are searched only for pages that are `alike`. */
export async function findUnseen(
  pages: Pair<number>,
  sizes: Pair<Size>,
  materials: Pair<Material>,
  alike: boolean,
  comparison: Comparison,
): Promise<Unseen> {
  const failures = SIDES.flatMap((side) => {
    const { drawing, look, words } = materials[side];
    const failed = [drawing, look].find((each) => each?.frame === null);
    if (failed?.frame === null) return `the ${side} could not be drawn: ${failed.failure}`;
    return words?.listing === null ? `the words of the ${side} could not be read: ${words.failure}` : [];
  });
  const losses = SIDES.flatMap((side) =>
    messagesOf(materials[side]).flatMap(({ text, mend }) => (mend ? lossOf(side, `Poppler says "${text}"`, mend) : [])),
  );
  if (!alike) return { failures, losses, resized: null };

  const facts = await comparison.inspect(pages);
  const fonts = comparison.checks('pixels') ? swappedFonts(mapSides((side) => facts[side].fonts)) : [];
  const silent = SIDES.filter((side) => side === 'candidate' || !comparison.stored).flatMap((side) =>
    facts[side].damage.map((cause) => lossOf(side, cause.replace(/\.$/, ''), 'regenerate the file')),
  );
  // Poppler ignores UserUnit.
  const rescaled = facts.original.userUnit !== facts.candidate.userUnit;
  const resized = rescaled ? sizeChange(mapSides((side) => scale(boxOf(sizes[side]), facts[side].userUnit))) : null;
  return { failures, losses: [...losses, ...silent, ...fonts], resized };
}

export function harmlessMessages(materials: Pair<Material>): string[] {
  return SIDES.flatMap((side) =>
    messagesOf(materials[side]).flatMap(({ text, mend }) =>
      mend ? [] : `Poppler says of the ${side}, without harm: ${text}`,
    ),
  );
}

function messagesOf({ look }: Material): Message[] {
  return look?.messages ?? [];
}

function lossOf(side: string, cause: string, mend: string): string {
  return `the ${side} lost content in drawing: ${cause}; ${mend}`;
}
