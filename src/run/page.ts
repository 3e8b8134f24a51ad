import { findUnseen, harmlessMessages } from '../checks/damage.js';
import { type Appearance, judgeAppearance } from '../checks/pixels/appearance.js';
import { findRegions } from '../checks/pixels/regions.js';
import { type Box, grow, overlaps, roundBox, type Size } from '../model/box.js';
import type { Check } from '../model/options.js';
import { plural } from '../model/printable.js';
import type { PageResult, TextChange, Verdict } from '../model/report.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { WordChange } from '../pairing/words.js';
import type { Comparison } from './comparison.js';
import type { Material } from './gather.js';
import { wantsPictures } from './image-folders.js';
import type { PlannedPair } from './plan.js';
import { pagesOf, sizeOn, startResult } from './results.js';
import { frameSizeChange, isPerceptual, sizeChange } from './sizes.js';
import { hiddenByFonts } from './substitutes.js';
import { readText } from './text.js';

/** Runs the checks on one pair of pages, and saves the images that were asked for. */
export async function judgePage(
  pair: PlannedPair,
  materials: Pair<Material>,
  comparison: Comparison,
): Promise<PageResult> {
  const { settings } = comparison;
  const result = startResult(pair, comparison);
  const pages = pagesOf(pair);
  const appearance = pages ? await check(result, pages, materials, comparison) : undefined;
  if (pair.edits) (await import('../pairing/retell.js')).retell(result, pair.edits);
  if (settings.saveFailures || settings.keepRendered || wantsPictures(settings)) {
    await (await import('./images.js')).saveImages(result, materials, appearance?.scored, comparison);
  }
  return result;
}

/** Fills in `result`. */
async function check(
  result: PageResult,
  pages: Pair<number>,
  materials: Pair<Material>,
  comparison: Comparison,
): Promise<Appearance | undefined> {
  const { settings } = comparison;
  const fail = (level: Check, verdict: Verdict = 'FAIL', reason: string | null = null): void => {
    if (result.level === null) Object.assign(result, { level, verdict, reason });
  };
  const sizes = mapSides((side) => sizeOn(side, result, comparison) as Size);
  const sizeLevel = comparison.checks('pages') ? 'pages' : 'pixels';
  const resized = comparison.checks(sizeLevel) ? changeOfSize(sizes, materials, comparison) : null;
  if (resized) fail(sizeLevel, 'FAIL(size)', resized);

  const { text, masks, applied, hidden } = await readText(result, materials, comparison);
  result.masks = applied;
  const looks = comparison.checks('pixels') && !resized;
  const appearance = looks ? await judgeAppearance({ pages, sizes, materials, text, masks }, comparison) : undefined;
  if (comparison.checks('text'))
    result.text_changes = await judgeWords(text.changes, hidden, pages, appearance, result.notes, comparison);
  if (result.text_changes.some((change) => change.fails)) fail('text');
  if (appearance) {
    const { identical, scores, scored } = appearance;
    Object.assign(result, { identical, shift_x: scored.shift.x, shift_y: scored.shift.y }, scores);
    if (appearance.fails) fail('pixels', 'FAIL', appearance.reason);
    if (appearance.fails && result.pairing !== 'reflowed')
      result.regions = await findRegions(appearance, text, comparison.workspace);
  }

  const unseen = await findUnseen(pages, sizes, materials, result.level === null, comparison);
  if (unseen.resized && comparison.checks(sizeLevel)) fail(sizeLevel, 'FAIL(size)', unseen.resized);
  const [reason, ...others] = [
    ...unseen.failures,
    ...(appearance?.failure ? [appearance.failure] : []),
    ...(settings.allowDamaged ? [] : unseen.losses),
  ];
  if (reason !== undefined && result.level === null)
    Object.assign(result, { verdict: 'ERROR', reason, identical: false });
  else if (reason !== undefined) result.notes.push(reason);
  if (result.verdict === 'PASS' && appearance?.noisy)
    result.notes.push('the low SSIM scores come from rendering noise: a closer look found no change');
  result.notes.push(...others, ...(settings.allowDamaged ? unseen.losses : []), ...harmlessMessages(materials));
  return appearance;
}

function changeOfSize(sizes: Pair<Size>, materials: Pair<Material>, { settings }: Comparison): string | null {
  const { original, candidate } = mapSides((side) => materials[side].drawing?.frame);
  const inPixels = !isPerceptual(settings) && settings.checks.includes('pixels') && original && candidate;
  return sizeChange(sizes) ?? (inPixels ? frameSizeChange({ original, candidate }, settings.dpi) : null);
}

/** Changed words fail unless the pixels prove that they look the same. */
async function judgeWords(
  changes: WordChange[],
  masked: Box[],
  pages: Pair<number>,
  appearance: Appearance | undefined,
  notes: string[],
  comparison: Comparison,
): Promise<TextChange[]> {
  const spots = appearance?.changed.concat(masked);
  const shows = (box: Box): boolean => spots?.some((spot) => overlaps(grow(box, 0.5), spot)) ?? true;
  const provable = appearance && !appearance.failure && !comparison.settings.strictText;
  const unshown = provable ? changes.filter((change) => !shows(change.box)) : [];
  const hidden = appearance ? await hiddenByFonts(unshown, pages, appearance.looked, comparison) : [];
  if (hidden.length > 0)
    notes.push('a font that is not embedded may lack the changed characters, so equal pixels prove nothing; embed it');
  const excused = new Set(
    comparison.settings.appliedRule === 'ssim' && provable && !appearance.fails ? changes : unshown,
  );
  for (const change of hidden) excused.delete(change);
  if (excused.size > 0) {
    const why = excused.size > unshown.length ? 'the ssim rule passes' : 'the page does not show';
    notes.push(`the text has ${plural(excused.size, 'change')} that ${why}; --strict-text fails them`);
  }
  return changes.map((change) => ({
    ...mapSides((side) => change[side]),
    box: roundBox(change.box),
    fails: !excused.has(change),
  }));
}
