import { spellMove } from '../checks/pixels/causes/cause.js';
import { type Box, describePlace, grow, roundBox, union } from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import { describeWords } from '../model/describe-words.js';
import { plural, printable, quote } from '../model/printable.js';
import type {
  AppliedMask,
  DocumentTextChange,
  PageResult,
  Region,
  Report,
  TextChange,
  TextMove,
  WordSetting,
} from '../model/report.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { isLayout, type StructureChange } from '../model/structure.js';

/** One thing that a report says. Every format shows these, so that they all say it in the same words. */
export interface Finding {
  tone: 'problem' | 'change' | 'note' | 'mask';
  /** Printable. */
  title: string;
  box: Box | null;
  /** As the PDFs have them: not yet printable. */
  words: (Pair<string> & WordSetting & { box?: Box })[];
  /** Its words changed, so a list that must be cut keeps it, and keeps it whole. */
  isEdit: boolean;
  region: Region | null;
  /** Printable: the text that it concerns or is near, and its effects. */
  remarks: string[];
}

/** Findings that belong to no single page. */
export interface Section {
  heading: string;
  findings: Finding[];
}

/** How much of a finding a format has room for. */
export interface Room {
  changes: number;
  characters: number;
  /** Changed words too are cut. Only a format with a hard limit may ask for that. */
  cutsEdits?: boolean;
}

export const ONE_LINE: Room = { changes: 3, characters: 60 };
export const UNLIMITED: Room = { changes: Infinity, characters: Infinity };

export function pageFindings(result: PageResult): Finding[] {
  const regions = result.regions.map(regionFinding);
  const worded = regions.filter(
    ({ region }) => region?.kind === 'text changed' || isEdit(region as Region) || !region?.cause,
  );
  const around = indexBoxes(worded, ({ box }) => box as Box);
  const loose: Finding[] = [];
  for (const change of result.text_changes) {
    const near = change.fails ? around(grow(change.box, 1)) : [];
    const isOwn = ({ region }: Finding): boolean => SIDES.every((side) => region?.values?.[side] === change[side]);
    const home =
      near.find((each) => isOwn(each) && each.words.length === 0) ??
      near.find(({ region, words }) => !region?.values && words.length < ONE_LINE.changes);
    if (home) home.words.push(change);
    else loose.push(looseWords(change));
  }
  return [
    ...[pairingTitle(result), result.reason].flatMap((title) =>
      title ? [finding(result.verdict === 'PASS' ? 'note' : 'problem', title)] : [],
    ),
    ...[...regions.map(withOwnWords), ...loose.filter(({ tone }) => tone === 'change')].sort(
      (a, b) => Number(b.isEdit) - Number(a.isEdit),
    ),
    ...result.notes.map(note),
    ...loose.filter(({ tone }) => tone === 'note'),
    ...result.masks.map(maskFinding),
  ];
}

export function documentSections(report: Report): Section[] {
  const structure = report.structure_changes.toSorted((a, b) => Number(!a.accessibility) - Number(!b.accessibility));
  return [
    { heading: 'Problems', findings: report.problems.map(({ message }) => finding('problem', message)) },
    { heading: 'Text changes across the document', findings: report.document_text_changes.map(editFinding) },
    { heading: 'Structure changes', findings: structure.filter((change) => !isLayout(change)).map(structureFinding) },
    { heading: 'Layout changes', findings: structure.filter(isLayout).map(structureFinding) },
    { heading: 'Moved text', findings: (report.document_text_moves ?? []).map(moveFinding) },
    { heading: 'Notes', findings: report.notes.map(note) },
  ].filter(({ findings }) => findings.length > 0);
}

export function note(text: string): Finding {
  return finding('note', text);
}

/** `text changed at (412, 220), 48×11 pt: "1,238.50" → "1,288.50"` */
export function describeFinding({ title, box, words, remarks, isEdit }: Finding, given: Room): string {
  const room = isEdit && !given.cutsEdits ? UNLIMITED : given;
  const describe = (change: Finding['words'][number]): string =>
    describeWords(change, room.characters) + describeContext(words.length === 1 ? change.context : undefined);
  const changes = firstFew(words, room.changes, describe).join(', ');
  const detail = [changes, ...remarks].filter(Boolean).join('; ');
  return `${title}${box ? ` at ${describePlace(box)}` : ''}${detail && `: ${detail}`}`;
}

/** Describes `most` findings and counts the rest. Changed words are described however many they are. */
export function describeFindings(findings: Finding[], most: number, room: Room): string[] {
  const edits = room.cutsEdits ? 0 : findings.filter(({ isEdit }) => isEdit).length;
  // Many changed words still leave room for a few other causes.
  let left = Math.max(most - edits, Math.ceil(most / 2));
  const shown = findings.filter(({ isEdit }) => (isEdit && edits > 0) || left-- > 0);
  const lines = shown.map((each) => describeFinding(each, room));
  return shown.length < findings.length ? [...lines, `… and ${findings.length - shown.length} more`] : lines;
}

/** A page's findings, without the changed words that the list for the whole document has. */
export function ownFindings(result: PageResult, report: Pick<Report, 'document_text_changes'> | undefined): Finding[] {
  const findings = pageFindings(result);
  const listed = report?.document_text_changes.filter(({ places }) =>
    SIDES.some((side) => places?.[side].some(({ page }) => page === result[`${side}_page`])),
  );
  const isListed = (own: Pair<string>): boolean =>
    listed?.some((change) => SIDES.every((side) => change[side] === own[side])) ?? false;
  const isTold = ({ isEdit, words }: Finding): boolean => isEdit && words.every(isListed);
  const told = new Set(findings.filter(isTold));
  if (told.size === 0) return findings;
  const remarks = [...new Set([...told].flatMap((each) => each.remarks))];
  const title = `${plural(told.size, 'text change')}, listed for the whole document`;
  return [finding('change', title, { remarks }), ...findings.filter((each) => !told.has(each))];
}

/** `1–3, 7` */
export function spellRanges(pages: number[]): string {
  const starts = pages.filter((page, index) => pages[index - 1] !== page - 1);
  const ends = pages.filter((page, index) => pages[index + 1] !== page + 1);
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`)).join(', ');
}

/** The box to mark: it takes in the whole of each changed word, so that its outline crosses none. */
export function markedBox({ box, words }: Finding): Box | null {
  return box && roundBox(words.reduce((all, word) => union(all, word.box ?? all), box));
}

/** Describes at most `most` items, and counts the rest. */
export function firstFew<T>(items: T[], most: number, describe: (item: T) => string): string[] {
  const shown = items.slice(0, most).map(describe);
  return items.length > most ? [...shown, `… and ${items.length - most} more`] : shown;
}

function finding(tone: Finding['tone'], title: string, details: Partial<Finding> = {}): Finding {
  return { tone, title: printable(title), box: null, words: [], isEdit: false, region: null, remarks: [], ...details };
}

/** A report of version 0.1.0 has no `cause`. */
function regionFinding(region: Region): Finding {
  const { box, cause = releasedCause(region), summary = '', effects = [] } = region;
  const remarks = isEdit(region) ? effects : [summary.slice(cause.length + ': '.length)].filter(Boolean);
  return finding('change', cause, { box, region, remarks: remarks.map(printable) });
}

function releasedCause({ kind, moved_by, colours }: Region): string {
  if (moved_by) return `${kind} ${spellMove(moved_by)}`;
  return colours ? `${kind} ${colours.original} → ${colours.candidate}` : kind;
}

function isEdit({ kind, cause, values }: Region): boolean {
  return Boolean(values) && cause === kind;
}

/** Without the text check, changed words are known only from their region. */
function withOwnWords(each: Finding): Finding {
  const { region, words } = each;
  const own = region?.values && isEdit(region) && words.length === 0 ? [region.values] : words;
  return { ...each, words: own, isEdit: own.length > 0 };
}

function looseWords(change: TextChange): Finding {
  const details = { box: change.box, words: [change], isEdit: change.fails };
  if (!change.fails) return finding('note', 'other text that looks the same', details);
  if (change.original === '') return finding('change', 'text added', details);
  return finding('change', change.candidate === '' ? 'text removed' : 'text changed', details);
}

function editFinding(change: DocumentTextChange): Finding {
  const places = change.places?.[change.candidate_page === null ? 'original' : 'candidate'] ?? [];
  const pages = [...new Set([change.candidate_page ?? change.original_page ?? 0, ...places.map(({ page }) => page)])];
  const title = `${pages.length > 1 ? 'pages' : 'page'} ${spellRanges(pages)}${change.candidate_page === null ? ' of the original' : ''}`;
  const remarks = change.move ? ['in text that moved'] : [];
  return finding('change', title, { box: change.box, words: [change], isEdit: true, remarks });
}

function moveFinding({ text, context, places }: TextMove): Finding {
  const [from, to] = SIDES.map((side) => places[side][0]?.page);
  const title = from === to ? `within page ${to}` : `from page ${from} to page ${to}`;
  const words = [{ ...mapSides(() => text), context, places }];
  return finding('change', title, { box: places.candidate[0]?.box ?? null, words });
}

function describeContext({ before = '', after = '' }: Partial<WordSetting['context']> = {}): string {
  if (before && after) return ` between ${quote(before)} and ${quote(after)}`;
  return (before && ` after ${quote(before)}`) || (after && ` before ${quote(after)}`);
}

function pairingTitle({ pairing, original_page, candidate_page }: PageResult): string | null {
  switch (pairing) {
    case 'inserted':
      return `inserted: page ${candidate_page} of the candidate is new`;
    case 'removed':
      return `removed: page ${original_page} of the original is gone`;
    case 'moved':
      return `moved: page ${original_page} of the original is page ${candidate_page} of the candidate`;
    case 'reflowed':
      return 'reflowed: the same running text, broken into pages differently';
    case 'paired':
      return original_page && candidate_page && original_page !== candidate_page
        ? `compared with page ${candidate_page} of the candidate`
        : null;
  }
}

function maskFinding({ source, box, text }: AppliedMask): Finding {
  return finding('mask', `masked by ${quote(source)}`, { box, words: text ? [text] : [] });
}

function structureFinding(change: StructureChange): Finding {
  const flag = change.accessibility ? `[accessibility: ${change.accessibility}] ` : '';
  const page = change.page === null ? '' : ` on page ${change.page}`;
  const words = { ...mapSides((side) => change[side] ?? ''), context: change.context };
  const title = `${flag}${change.section}: ${change.path} ${change.kind}${page}`;
  return finding(flag ? 'problem' : 'change', title, { words: words.original || words.candidate ? [words] : [] });
}
