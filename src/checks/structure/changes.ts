import type { Snapshot } from '../../document/snapshot/format.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Section, StructureChange } from '../../model/structure.js';
import { describeEdit } from './describe.js';
import { type Edit, findEdits } from './edits.js';
import { flagHarm } from './harm.js';
import { matchTrees } from './match.js';
import { buildTree, makeInterner } from './nodes.js';
import { alignPages } from './pages.js';

export interface Differences {
  /** Flagged ones first. */
  changes: StructureChange[];
  /** How many unchanged items the changes pushed to another page. */
  pushed: number;
}

/** Sections whose content flows from page to page. */
const FLOWING: readonly Section[] = ['tags', 'untagged'];

/** Both snapshots must have the same sections. */
export function findChanges(snapshots: Pair<Snapshot>): Differences {
  const renumber = alignPages(snapshots);
  const found = [...snapshots.original.sections.keys()].flatMap((section) => {
    const intern = makeInterner();
    const roots = mapSides((side) =>
      buildTree(section, snapshots[side].sections.get(section) ?? [], renumber[side], intern),
    );
    matchTrees(section, roots);
    return findEdits(section, roots);
  });

  const flowing = found.filter((edit) => FLOWING.includes(edit.section));
  const pushed = new Set(flowing.every(isPageMove) ? [] : flowing.filter(isPageMove));
  const wasTagged = Boolean(snapshots.original.sections.get('tags')?.length);
  const edits = flagHarm(found, wasTagged).filter((edit) => !pushed.has(edit));
  const changes = withoutEchoes(edits.map(describeEdit));
  return { changes: changes.sort((a, b) => Number(!a.accessibility) - Number(!b.accessibility)), pushed: pushed.size };
}

function isPageMove(edit: Edit): boolean {
  return edit.move === 'page';
}

/** Invisible text and damaged content are listed in more than one section, but each change to them is one change. */
function withoutEchoes(changes: StructureChange[]): StructureChange[] {
  const firstSections = new Map<string, string>();
  return changes.filter(({ section, path, page, kind, original, candidate }) => {
    const key = JSON.stringify([page, kind, original, candidate]);
    if (!firstSections.has(key)) firstSections.set(key, section);
    return firstSections.get(key) === section || !(section === 'invisible' || path.startsWith('unreadable'));
  });
}
