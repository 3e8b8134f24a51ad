import type { Comparison } from '../../comparison.js';
import { type CheckResult, type Finding, NOTHING_FOUND } from '../../model/findings.js';
import type { Settings } from '../../model/settings.js';
import { isNoShift } from '../../raster/shift.js';
import { type Appearance, type Evidence, unknownsOf } from '../evidence.js';
import { findRegions } from './causes/regions.js';
import { findLostGlyphs } from './lost-glyphs.js';
import { findUndrawn, hasUndrawn } from './undrawn.js';

/** In points. */
const LEAST_MOVE = 1;

/** Applies the rule to what the pixels show. Without `appearance`, a page could not be drawn or has another size. */
export async function checkPixels(
  page: Evidence,
  appearance: Appearance | undefined,
  { settings }: Comparison,
): Promise<CheckResult> {
  const { data } = page;
  const undrawn = unknownsOf(
    (side) => [data[side].drawing, data[side].look],
    (side) => `the ${side} could not be drawn`,
  );
  if (!appearance) return { ...NOTHING_FOUND, unknowns: undrawn };
  const failsSsim = settings.appliedRule.endsWith('ssim') && !appearance.meetsSsim;
  const regions = failsSsim || settings.appliedRule !== 'ssim' ? await findRegions(appearance, page) : [];
  const findings = [...regions, ...findUndrawn(page, appearance, settings)].map(
    (region): Finding => ({ level: 'pixels', region }),
  );
  if (failsSsim && regions.length === 0)
    findings.push({ level: 'pixels', reason: 'the SSIM scores are below the thresholds that were asked for' });
  const lost = findings.length === 0 && !isLeftToScores(page, settings) ? await findLostGlyphs(page, appearance) : [];
  const notes = driftNotes(appearance);
  if (settings.allowDamaged) return { findings, unknowns: appearance.unseen, notes: [...lost, ...notes] };
  return { findings, unknowns: [...appearance.unseen, ...lost], notes };
}

/** Whether a page passes if it meets the thresholds of the ssim rule, whatever its lists say. */
export function isLeftToScores(page: Evidence, { appliedRule }: Settings): boolean {
  const { changes, moves } = page.text;
  return appliedRule === 'ssim' && changes.length + moves.length === 0 && !hasUndrawn(page);
}

/** Only a tolerance that was widened lets a mark go further than rounding takes it. */
function driftNotes({ drifted, looked }: Appearance): string[] {
  const most = drifted.reduce(
    (farthest, { relation: { by } }) => Math.max(farthest, Math.abs(by.x), Math.abs(by.y)),
    0,
  );
  const isShifted = !isNoShift(looked.shift);
  return most > LEAST_MOVE && !isShifted
    ? [`marks moved by up to ${Math.round(most * 10) / 10} pt, which is within the tolerance`]
    : [];
}
