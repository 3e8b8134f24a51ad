import type { Snapshot } from '../../document/snapshot/format.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { LAYOUT, type Section, type StructureChange } from '../../model/structure.js';
import { describeEdit } from './describe.js';
import { type Edit, findEdits } from './edits.js';
import { foldEqualTables } from './fold.js';
import { flagHarm } from './harm.js';
import { withInheritedValues } from './inherited.js';
import { layoutChanges } from './layout/changes.js';
import { matchTrees } from './match.js';
import { buildTree, makeInterner, type Node } from './nodes.js';
import { alignPages } from './pages.js';
import { withParagraphEdits } from './paragraphs.js';
import { findRenumbered } from './renumbering.js';

export interface Differences {
  /** Flagged ones first, then edited words. */
  changes: StructureChange[];
  /** Those of the layout. */
  drawn: StructureChange[];
  /** How many unchanged items the changes pushed to another page. */
  pushed: number;
  /** How many lists and list items they gave another number. */
  renumbered: number;
}

/** Sections whose content flows from page to page. */
const FLOWING: readonly Section[] = ['tags', 'untagged'];

/** Both snapshots must have the same sections. */
export function findChanges(snapshots: Pair<Snapshot>): Differences {
  const renumber = alignPages(snapshots);
  const treesOf = (section: Section): Pair<Node> => {
    const intern = makeInterner();
    const items = foldEqualTables(mapSides((side) => snapshots[side].sections.get(section) ?? []));
    return mapSides((side) => buildTree(section, items[side], renumber[side], intern));
  };
  const sections = [...snapshots.original.sections.keys()].filter((section) => section !== LAYOUT);
  const found = sections.flatMap((section) => {
    const roots = treesOf(section);
    matchTrees(section, roots);
    return withParagraphEdits(section, roots.original, () => findEdits(section, roots));
  });

  const flowing = found.filter((edit) => FLOWING.includes(edit.section));
  const pushed = new Set(flowing.every(isPageMove) ? [] : flowing.filter(isPageMove));
  const wasTagged = Boolean(snapshots.original.sections.get('tags')?.length);
  const renumbered = findRenumbered(found);
  const edits = flagHarm(found, wasTagged).filter((edit) => !pushed.has(edit) && !renumbered.has(edit));
  const styles = mapSides((side) => snapshots[side].sections.get('styles') ?? []);
  const changes = withoutEchoes(edits.map((edit) => describeEdit(withInheritedValues(edit, styles))));
  changes.sort((a, b) => rankOf(a) - rankOf(b));
  return { changes, drawn: layoutChanges(treesOf(LAYOUT)), pushed: pushed.size, renumbered: renumbered.size };
}

/** A Word style that comes into use, or falls out of it, follows from another change. */
function rankOf({ accessibility, context, section, kind }: StructureChange): number {
  return [accessibility, context, section !== 'styles' || kind === 'changed', true].findIndex(Boolean);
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
