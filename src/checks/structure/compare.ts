import { boxesOfHeader, FORMATS, parseSnapshot, type Snapshot } from '../../document/snapshot/format.js';
import { flatten, textOf, UNREADABLE } from '../../document/snapshot/item.js';
import { maskText } from '../../document/snapshot/mask.js';
import { boxesOnPage, parseBoxes } from '../../model/ignored-boxes.js';
import { type PageRange, pairListed } from '../../model/page-list.js';
import { plural, printable, quote } from '../../model/printable.js';
import type { Problem } from '../../model/report.js';
import { choosesPages, type Settings, snapshotParts } from '../../model/settings.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import { LAYOUT, type Section, type StructureChange } from '../../model/structure.js';
import { findChanges } from './changes.js';
import { onPages } from './pages.js';

export interface StructureResult {
  /** Those that harm accessibility come first. */
  changes: StructureChange[];
  /** One of a check's level if the changes fail it; one of level null if a part could not be read. */
  problems: Problem[];
  notes: string[];
}

/** How many unreadable parts a message names. */
const NAMED_PARTS = 3;
const OLDER_FORMAT =
  'The stored snapshot has an older format, which records less. To compare more, delete it and run "baseline update".';
const NO_LAYOUT = {
  pdf: 'The stored snapshot has no layout. To add it, run "baseline update" with layout among --checks.',
  docx: 'A Word file has no layout to compare. Convert it to PDF, or leave layout out of --checks.',
};

/** Works on the text alone, so a stored snapshot is as good as a fresh one. Throws if one is malformed. */
export function compareSnapshots(texts: Pair<string>, settings: Settings, counts: Pair<number>): StructureResult {
  const snapshots = mapSides((side) => parseSnapshot(texts[side], `The ${side} snapshot`));
  const { kind } = snapshots.original;
  if (kind !== snapshots.candidate.kind) {
    const message = "A Word file's structure cannot be compared with a PDF's. Leave structure out of --checks.";
    return { changes: [], problems: [{ level: null, message }], notes: [] };
  }
  const notes = SIDES.flatMap((side) => notesOnHeader(snapshots[side], side, settings));
  if (snapshots.original.version < FORMATS[kind].version) notes.push(OLDER_FORMAT);
  const lacksLayout = snapshotParts(settings).layout && SIDES.some((side) => !snapshots[side].sections.has(LAYOUT));
  const problems: Problem[] = lacksLayout ? [{ level: null, message: NO_LAYOUT[kind] }] : [];
  narrow(snapshots, settings, counts);
  const damage = describeDamage(snapshots);
  if (damage && settings.allowDamaged) notes.push(`${damage} The rest was compared.`);
  else if (damage)
    problems.push({ level: null, message: `${damage} Repair the file, or judge the rest with --allow-damaged.` });
  if (texts.original === texts.candidate) return { changes: [], problems, notes };

  const { changes, drawn, pushed, renumbered } = findChanges(snapshots);
  if (pushed > 0) notes.push(`The structure changes pushed ${plural(pushed, 'unchanged item')} to another page.`);
  if (renumbered > 0) notes.push(`The changes renumbered ${plural(renumbered, 'unchanged list item')}.`);
  const flagged = changes.filter((change) => change.accessibility !== null).length;
  const differs = `The structure differs in ${plural(changes.length, 'place')}`;
  if (flagged > 0) {
    problems.unshift({ level: 'structure', message: `${differs}, with harm to accessibility in ${flagged}.` });
  } else if (changes.length > 0) {
    if (settings.accessibilityOnly) notes.push(`${differs}, with no harm to accessibility.`);
    else problems.unshift({ level: 'structure', message: `${differs}.` });
  }
  if (drawn.length > 0)
    problems.push({ level: 'layout', message: `The layout differs in ${plural(drawn.length, 'place')}.` });
  return { changes: [...changes, ...drawn], problems, notes };
}

/** Leaves in both snapshots only what both hold and the settings ask for. */
function narrow(snapshots: Pair<Snapshot>, settings: Settings, counts: Pair<number>): void {
  const { ignoreText } = settings;
  const patterns = [...snapshots.original.patterns, ...snapshots.candidate.patterns, ...ignoreText];
  const sections = wantedSections(snapshots.original.kind, settings).filter((section) =>
    SIDES.every((side) => snapshots[side].sections.has(section)),
  );
  for (const side of SIDES) {
    const [snapshot, chosen] = [snapshots[side], snapshots[side].kind === 'pdf' && chosenPages(settings, side, counts)];
    const kept = sections.map((section) => {
      const items = snapshot.sections.get(section) ?? [];
      return [section, chosen ? onPages(items, chosen, !choosesPages(settings)) : items] as const;
    });
    snapshot.sections = new Map(kept);
    maskText(snapshot, patterns);
  }
}

function wantedSections(kind: Snapshot['kind'], settings: Settings): Section[] {
  const { structure, layout } = snapshotParts(settings);
  const sections = structure
    ? FORMATS[kind].sections.filter((section) => !settings.ignoreSections?.includes(section))
    : [];
  return layout ? [...sections, LAYOUT] : sections;
}

/** The first `maxPages` of the pages asked for; undefined for all. */
function chosenPages(settings: Settings, side: Side, counts: Pair<number>): PageRange[] | undefined {
  if (!choosesPages(settings) && settings.maxPages === undefined) return undefined;
  const only = parseBoxes(settings.only);
  const pages = pairListed(settings, counts)
    .filter((pair) => {
      const own = pair.original_page === null ? 'candidate' : 'original';
      return only.length === 0 || boxesOnPage(only, pair[`${own}_page`] ?? 0, counts[own]).length > 0;
    })
    .slice(0, settings.maxPages)
    .flatMap((pair) => pair[`${side}_page`] ?? []);
  const ranges: PageRange[] = [];
  for (const page of pages) {
    const range = ranges.at(-1);
    if (range?.last === page - 1) range.last = page;
    else ranges.push({ first: page, last: page });
  }
  return ranges;
}

/** Says where a stored snapshot was taken with other options than this run has. */
function notesOnHeader({ kind, sections, patterns, boxes }: Snapshot, side: Side, settings: Settings): string[] {
  const lacking = wantedSections(kind, settings).filter((section) => !sections.has(section) && section !== LAYOUT);
  const masked = patterns.filter((pattern) => !settings.ignoreText.includes(pattern));
  const otherBoxes = kind === 'pdf' && boxes.toSorted().join() !== boxesOfHeader(settings).sort().join();
  return [
    lacking.length > 0 && `without ${lacking.join(', ')}, so that was not compared`,
    masked.length > 0 && `with --ignore-text ${masked.map(quote).join(' and ')}, so that was applied to both sides`,
    otherBoxes && "with other --ignore or --only boxes than this run's, so their content may show as changed",
  ].flatMap((how) => (how ? `The ${side} snapshot was taken ${how}.` : []));
}

function describeDamage(snapshots: Pair<Snapshot>): string | undefined {
  const parts = new Map<string, string>();
  for (const side of SIDES) {
    for (const [section, items] of snapshots[side].sections) {
      for (const { type, value, attributes } of flatten(items)) {
        if (type !== UNREADABLE) continue;
        const part = `the ${side}'s ${attributes.has('page') ? `page ${attributes.get('page')}` : section}`;
        parts.set(part, parts.get(part) ?? `${part} (${textOf(value)})`);
      }
    }
  }
  if (parts.size === 0) return undefined;
  const more = parts.size > NAMED_PARTS ? ` and ${parts.size - NAMED_PARTS} more` : '';
  const named = [...parts.values()].slice(0, NAMED_PARTS).join(', ') + more;
  return printable(`The structure could not be read in full: ${named}.`);
}
