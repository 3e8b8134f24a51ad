import type { Comparison } from '../../comparison.js';
import { isUnknown } from '../../model/answer.js';
import { CompareError } from '../../model/errors.js';
import type { Settings } from '../../model/settings.js';
import { awaitSides, mapSides } from '../../model/sides.js';
import type { StructureResult } from './compare.js';

/** The last checks: structure and layout. `hasFailed` says whether an earlier one found a difference. */
export async function checkStructure(comparison: Comparison, hasFailed: boolean): Promise<StructureResult> {
  const { documents, settings } = comparison;
  const skip = (...notes: string[]): StructureResult => ({ changes: [], problems: [], notes });
  if (!settings.checks.includes('structure') && !settings.checks.includes('layout'))
    return skip(...notesOnChecks(settings));
  // Structure belongs to the whole document, so the first shard checks it for all.
  if ((settings.part?.index ?? 1) > 1) return skip();
  if (hasFailed && settings.failFast) return skip('The structure was not compared, as another check failed first.');

  const version = documents.original.snapshotVersion ?? documents.candidate.snapshotVersion;
  const answers = await awaitSides((side) => documents[side].snapshot(version, settings.checks));
  const untold = (message: string): StructureResult => ({ ...skip(), problems: [{ level: null, message }] });
  if (isUnknown(answers.original)) return untold(answers.original.unknown);
  if (isUnknown(answers.candidate)) return untold(answers.candidate.unknown);
  try {
    const { compareSnapshots } = await import('./compare.js');
    const result = compareSnapshots(
      { original: answers.original, candidate: answers.candidate },
      settings,
      mapSides((side) => documents[side].pages.length),
    );
    return { ...result, notes: [...notesOnChecks(settings), ...result.notes] };
  } catch (error) {
    // What the other checks found still stands, and a proven difference outranks this unknown.
    if (!(error instanceof CompareError) || error.code === 'bad-option') throw error;
    return untold(error.message);
  }
}

function notesOnChecks({ checks, accessibilityOnly, ignoreSections }: Settings): string[] {
  return [
    accessibilityOnly && !checks.includes('structure') && 'Accessibility was not checked: add structure to --checks.',
    checks.includes('layout') &&
      ignoreSections?.includes('layout') &&
      'The layout was not checked: --ignore-sections names it.',
  ].filter((note) => typeof note === 'string');
}
