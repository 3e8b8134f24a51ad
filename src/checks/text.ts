import { known } from '../model/answer.js';
import { type Box, grow, roundBox } from '../model/box.js';
import { overlapsAny } from '../model/box-index.js';
import { describeWords } from '../model/describe-words.js';
import type { CheckResult, Finding } from '../model/findings.js';
import { plural } from '../model/printable.js';
import type { PagePair, TextChange } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { mapSides, otherSide, type Pair, SIDES, type Side } from '../model/sides.js';
import type { WordChange } from '../pairing/words.js';
import { placesOf } from '../text/lines.js';
import { type Appearance, type Evidence, type PageData, unknownsOf } from './evidence.js';

/** Every substitute for a text font has the characters of Windows-1252. Control codes stand for no known character. */
const SAFE = /[\0-ÿŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€\ufffd]/;

/** Changed words fail unless the pixels prove that they look the same. */
export async function checkText(
  { data, text, masks }: Pick<Evidence, 'data' | 'text'> & Partial<Evidence>,
  pair: PagePair,
  appearance: Appearance | undefined,
  settings: Settings,
): Promise<CheckResult> {
  const changes = text.changes.filter(({ carried }) => !carried);
  const proof = appearance?.unseen.length === 0 && !settings.strictText ? appearance : undefined;
  const shows = proof && changes.length > 0 && showsTest(proof, masks?.hidden ?? []);
  const unshown = shows ? changes.filter((change) => !shows(change)) : [];
  const hidden = proof ? await hiddenByFonts(unshown, data, proof) : [];
  const excused = new Set(settings.appliedRule === 'ssim' && proof?.meetsSsim ? changes : unshown);
  for (const change of hidden) excused.delete(change);

  const why = excused.size > unshown.length ? 'the ssim rule passes' : 'the page does not show';
  const all = changes.map(
    (change): TextChange => ({
      ...mapSides((side) => change[side]),
      box: roundBox(change.box),
      fails: !excused.has(change),
      context: change.context,
      places: change.places ?? mapSides((side) => placesOf(change.words[side], pair[`${side}_page`] ?? undefined)),
      ...(change.gap && {
        gap: {
          ...change.gap,
          page: change.gap.page || (pair[change.original ? 'candidate_page' : 'original_page'] ?? 1),
        },
      }),
    }),
  );
  // Text that moved and looks the same was only painted in another order.
  const looksAlike =
    proof &&
    (proof.shown.length + proof.unexplained.length === 0 || (settings.appliedRule === 'ssim' && proof.meetsSsim));
  const moved: Finding[] = looksAlike
    ? []
    : text.moves.map((passage) => ({
        level: 'text',
        reason: `text moved: ${describeWords(
          mapSides(() => passage),
          60,
        )}`,
      }));
  return {
    findings: [...all.filter(({ fails }) => fails).map((words): Finding => ({ level: 'text', words })), ...moved],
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

/** Gives the test of whether the pages look different where words changed. */
function showsTest({ shown, unexplained }: Appearance, masked: Box[]): (change: WordChange) => boolean {
  const shownEdits = new Set(shown.filter(({ redrawn }) => !redrawn).map(({ edit }) => edit));
  // Words may also be drawn as an image or as outlines, which the lists do not tie to them.
  const pictured = shown.filter(({ redrawn, marks }) => redrawn || marks.original[0]?.kind === 'image');
  const isPictured = overlapsAny([...pictured.flatMap(({ seenAt }) => seenAt), ...unexplained, ...masked]);
  // Their glyphs may have been paired with equal ones of other words.
  const lettered = shown.filter(({ marks }) => SIDES.some((side) => marks[side][0]?.kind === 'glyph'));
  const isLettered = overlapsAny(lettered.flatMap(({ seenAt, boxes }) => (seenAt.length > 0 ? seenAt : boxes)));
  return (change) => {
    const isInked = SIDES.some((side) => change.words[side].some(({ style }) => style?.colour !== null));
    return (
      shownEdits.has(change) || isPictured(grow(change.box, 0.5)) || (isInked && isLettered(grow(change.box, 0.5, -2)))
    );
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
  const samples = await appearance.sample(exposed.map(({ box }) => box));
  // Ink proves that the characters were drawn if the other side surely drew as many, or has them as outlines or a scan.
  return exposed.filter((change, index) => {
    const lengths = SIDES.map((side) => [...change[side]].length);
    const vouched = exposedSides(change).length === 1 && (lengths.includes(0) || lengths[0] === lengths[1]);
    return !(vouched && samples[index]?.inked);
  });
}

function hasRareCharacter(change: WordChange, side: Side): boolean {
  const others = [...change[otherSide(side)]];
  return [...change[side]].some((character) => {
    const index = others.indexOf(character);
    return index >= 0 ? others.splice(index, 1).length === 0 : !SAFE.test(character);
  });
}
