import type { Comparison } from '../../comparison.js';
import { type CheckResult, type Finding, NOTHING_FOUND } from '../../model/findings.js';
import { type Appearance, type Evidence, unknownsOf } from '../evidence.js';
import { findRegions } from './regions.js';

/** Applies the rule to what the pixels show. Without `appearance`, a page could not be drawn or has another size. */
export async function checkPixels(
  { data, text }: Evidence,
  appearance: Appearance | undefined,
  { settings, workspace }: Comparison,
): Promise<CheckResult> {
  const undrawn = unknownsOf(
    (side) => [data[side].drawing, data[side].look],
    (side) => `the ${side} could not be drawn`,
  );
  if (!appearance) return { ...NOTHING_FOUND, unknowns: undrawn };
  const failsSsim = settings.appliedRule.endsWith('ssim') && !appearance.meetsSsim;
  const regions = failsSsim || settings.appliedRule !== 'ssim' ? await findRegions(appearance, text, workspace) : [];
  const findings = regions.map((region): Finding => ({ level: 'pixels', region }));
  if (failsSsim && regions.length === 0)
    findings.push({ level: 'pixels', reason: 'the SSIM scores are below the thresholds that were asked for' });
  return { findings, unknowns: appearance.unseen, notes: [] };
}
