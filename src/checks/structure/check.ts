import { CompareError } from '../../model/errors.js';
import { awaitSides } from '../../model/sides.js';
import type { Comparison } from '../../run/comparison.js';
import type { StructureResult } from './index.js';

/** The last check. `hasFailed` says whether an earlier one found a difference. */
export async function checkStructure(comparison: Comparison, hasFailed: boolean): Promise<StructureResult> {
  const { documents, settings, workspace } = comparison;
  const skip = (...notes: string[]): StructureResult => ({ changes: [], problems: [], notes });
  if (!comparison.checks('structure')) {
    return settings.accessibilityOnly ? skip('Accessibility was not checked: add structure to --checks.') : skip();
  }
  // Structure belongs to the whole document, so the first shard checks it for all.
  if ((settings.part?.index ?? 1) > 1) return skip();
  if (hasFailed && settings.failFast) return skip('The structure was not compared, as another check failed first.');

  const { compareSnapshots, takeSnapshot } = await import('./index.js');
  try {
    const snapshots = await awaitSides(async (side) => {
      const stored = side === 'original' ? comparison.stored?.snapshot : undefined;
      return stored ?? takeSnapshot(documents[side].file, settings, workspace);
    });
    return compareSnapshots(snapshots, settings);
  } catch (error) {
    // What the other checks found still stands, and a proven difference outranks this doubt.
    if (!(error instanceof CompareError) || error.code === 'bad-option') throw error;
    return { ...skip(), problems: [{ level: null, message: error.message }] };
  }
}
