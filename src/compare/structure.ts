import { CompareError } from '../model/errors.js';
import { awaitSides } from '../model/sides.js';
import type { StructureResult } from '../structure/index.js';
import type { Comparison } from './comparison.js';

/** The last check. `hasFailed` says whether an earlier one found a difference. */
export async function checkStructure(comparison: Comparison, hasFailed: boolean): Promise<StructureResult> {
  const { documents, settings, workspace } = comparison;
  const nothing = { changes: [], problems: [], notes: [] };
  // Structure belongs to the whole document, so the first shard checks it for all.
  if (!comparison.checks('structure') || (settings.part?.index ?? 1) > 1) return nothing;
  if (hasFailed && settings.failFast)
    return { ...nothing, notes: ['The structure was not compared, as another check failed first.'] };

  const { compareSnapshots, takeSnapshot } = await import('../structure/index.js');
  try {
    const snapshots = await awaitSides(async (side) => {
      const stored = side === 'original' ? comparison.stored?.snapshot : undefined;
      return stored ?? takeSnapshot(documents[side].file, settings, workspace);
    });
    return compareSnapshots(snapshots, settings);
  } catch (error) {
    // What the other checks found still stands, and a proven difference outranks this doubt.
    if (!(error instanceof CompareError) || error.code === 'bad-option') throw error;
    return { ...nothing, problems: [{ level: null, message: error.message }] };
  }
}
