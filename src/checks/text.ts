import { known } from '../model/answer.js';
import { grow, roundBox } from '../model/box.js';
import { overlapsAny } from '../model/box-index.js';
import type { CheckResult } from '../model/findings.js';
import { plural } from '../model/printable.js';
import type { Settings } from '../model/settings.js';
import { mapSides, otherSide, type Pair, SIDES, type Side } from '../model/sides.js';
import type { WordChange } from '../pairing/words.js';
import { type Appearance, type Evidence, type PageData, unknownsOf } from './evidence.js';

/** Every substitute for a text font has the characters of Windows-1252. Control codes stand for no known character. */
const SAFE = /[\0-ÿŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€\ufffd]/;

/** Changed words fail unless the pixels prove that they look the same. */
export async function checkText(
  { data, text, masks }: Evidence,
  appearance: Appearance | undefined,
  settings: Settings,
): Promise<CheckResult> {
  const proof = appearance?.unseen.length === 0 && !settings.strictText ? appearance : undefined;
  const shownEdits = new Set(proof?.shown.filter(({ redrawn }) => !redrawn).map(({ edit }) => edit));
  // Words may also be drawn as an image or as outlines, which the lists do not tie to them.
  const seen =
    proof?.shown
      .filter((each) => each.redrawn || each.marks.original[0]?.kind === 'image')
      .flatMap(({ seenAt }) => seenAt) ?? [];
  const shows = overlapsAny([...seen, ...(proof?.unexplained ?? []), ...masks.hidden]);
  const unshown = proof
    ? text.changes.filter((change) => !shownEdits.has(change) && !shows(grow(change.box, 0.5)))
    : [];
  const hidden = proof ? await hiddenByFonts(unshown, data, proof) : [];
  const excused = new Set(settings.appliedRule === 'ssim' && proof?.meetsSsim ? text.changes : unshown);
  for (const change of hidden) excused.delete(change);

  const why = excused.size > unshown.length ? 'the ssim rule passes' : 'the page does not show';
  const all = text.changes.map((change) => ({
    ...mapSides((side) => change[side]),
    box: roundBox(change.box),
    fails: !excused.has(change),
  }));
  return {
    findings: all.filter(({ fails }) => fails).map((words) => ({ level: 'text', words })),
    excused: all.filter(({ fails }) => !fails),
    unknowns: unknownsOf(
      (side) => [data[side].words],
      (side) => `the words of the ${side} could not be read`,
    ),
    notes: [
      hidden.length > 0 &&
        'a font that is not embedded may lack the changed characters, so equal pixels prove nothing; embed it',
      excused.size > 0 && `the text has ${plural(excused.size, 'change')} that ${why}; --strict-text fails them`,
    ].filter((note) => note !== false),
  };
}

/** Of changes that the pixels do not show, those that a substituted font may have drawn as nothing. */
async function hiddenByFonts(
  changes: WordChange[],
  data: Pair<PageData>,
  appearance: Appearance,
): Promise<WordChange[]> {
  const substituting = SIDES.filter((side) => {
    const fonts = known(data[side].facts)?.fonts;
    return !fonts?.complete || fonts.substituted.length > 0;
  });
  const exposedSides = (change: WordChange): Side[] => substituting.filter((side) => hasRareCharacter(change, side));
  const exposed = changes.filter((change) => exposedSides(change).length > 0);
  if (exposed.length === 0) return [];
  const inked = await appearance.hasInk(exposed.map(({ box }) => box));
  // Ink proves that the characters were drawn if the other side surely drew as many, or has them as outlines or a scan.
  return exposed.filter((change, index) => {
    const lengths = SIDES.map((side) => [...change[side]].length);
    const vouched = exposedSides(change).length === 1 && (lengths.includes(0) || lengths[0] === lengths[1]);
    return !(vouched && inked[index]);
  });
}

function hasRareCharacter(change: WordChange, side: Side): boolean {
  const others = [...change[otherSide(side)]];
  return [...change[side]].some((character) => {
    const index = others.indexOf(character);
    return index >= 0 ? others.splice(index, 1).length === 0 : !SAFE.test(character);
  });
}
