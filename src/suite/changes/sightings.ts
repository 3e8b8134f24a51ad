import { describeWords } from '../../model/describe-words.js';
import { quote } from '../../model/printable.js';
import type { PageResult, Report } from '../../model/report.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { StructureChange } from '../../model/structure.js';
import type { FileResult } from '../../model/suite.js';
import { editSighting, labelOf } from './edits.js';
import { regionSightings } from './regions.js';
import { type Sighting, worded } from './sighting.js';

/** At least one for each file that failed or could not be compared. */
export function sightingsOf({ verdict, reason, event, report }: FileResult): Sighting[] {
  if (verdict === 'PASS' || verdict === 'SKIP') return [];
  if (report) return [...pageSightings(report), ...documentSightings(report)];
  if (event !== 'added' && event !== 'removed') return [worded('not compared', reason ?? 'not compared', null)];
  return [{ ...worded('file', `file ${event}`, null), isOwn: true }];
}

function pageSightings(report: Report): Sighting[] {
  const failed = report.results.filter(({ verdict }) => verdict !== 'PASS');
  const movesText = (report.document_text_moves ?? []).length > 0;
  const found = failed.map((result) => [...wholePage(result), ...(isAlone(result) ? [] : regionSightings(result))]);
  const hasCause = movesText || report.document_text_changes.length > 0 || found.flat().some(canPush);
  const complete = (result: PageResult, own: Sighting[] = []): Sighting[] => {
    const { page, reason, ssim, ssim_blur } = result;
    const hasFlowed = result.in_flow || result.pairing === 'reflowed';
    if (reason?.startsWith('text moved') && !movesText) return [...own, worded('moved', reason, page)];
    // Text that flowed here belongs to whatever pushed it.
    if (own.length > 0 || (hasFlowed && hasCause)) return own;
    if (hasFlowed) return [worded('rewrapped', 'the same text is broken into pages differently', page)];
    return [{ ...worded('changed', reason ?? 'changed', page), key: [page, ssim, ssim_blur], isOwn: true }];
  };
  return failed.flatMap((result, index) => complete(result, found[index]).map((each) => ({ ...each, result })));
}

function canPush({ kind, summary }: Sighting): boolean {
  if (kind === 'image' || kind === 'shape') return summary.includes('size');
  return !['colour', 'line', 'changed', 'not compared'].includes(kind);
}

/** A page without a partner, other than one that text ran on to or left. */
function isAlone({ pairing }: PageResult): boolean {
  return pairing === 'inserted' || pairing === 'removed';
}

function wholePage(result: PageResult): Sighting[] {
  const { page, pairing, verdict, reason, identity } = result;
  if (verdict === 'ERROR') return [worded('not compared', reason ?? 'not compared', page)];
  const resized = verdict === 'FAIL(size)' ? [worded('page', reason ?? 'the page size changed', page)] : [];
  if (pairing === 'moved')
    return [...resized, worded('page', `page ${page} became page ${result.candidate_page}`, page)];
  if (!isAlone(result)) return resized;
  const key = [pairing, identity ?? [page, result.text_changes.map((change) => SIDES.map((side) => change[side]))]];
  return [{ kind: 'page', key, isOwn: !identity, summary: `page ${pairing}`, page }];
}

function documentSightings(report: Report): Sighting[] {
  const { results, problems, structure_changes, document_text_changes, document_text_moves = [] } = report;
  const wordsOf = (change: Pair<string>): string => JSON.stringify(SIDES.map((side) => change[side]));
  const told = new Set(results.flatMap(({ text_changes }) => text_changes.filter(({ fails }) => fails).map(wordsOf)));
  // These only sum up what is listed: the structure changes, and the pages that came or went.
  const isSum = ({ level }: Report['problems'][number]): boolean =>
    level === 'structure' || level === 'layout'
      ? structure_changes.length > 0
      : level === 'pages' && results.some(hasOneSide);
  return [
    ...document_text_changes
      .filter((change) => !told.has(wordsOf(change)))
      .map((change) => editSighting(change, change.original_page ?? change.candidate_page)),
    ...document_text_moves.map(({ text, context, places }) => ({
      kind: 'moved' as const,
      key: [text, context.before],
      summary: `text moved: ${describeWords(
        mapSides(() => text),
        60,
      )}`,
      page: places.original[0]?.page ?? null,
    })),
    ...structure_changes.map(structureSighting),
    ...problems
      .filter((problem) => !isSum(problem))
      .map(({ level, message }): Sighting => {
        if (level !== 'pages') return worded(level ? 'structure' : 'not compared', message, null);
        return worded('page', `page count ${report.page_counts.original} → ${report.page_counts.candidate}`, null);
      }),
  ];
}

function hasOneSide({ original_page, candidate_page }: PageResult): boolean {
  return original_page === null || candidate_page === null;
}

function structureSighting(change: StructureChange): Sighting {
  const { section, kind, page } = change;
  const path = change.path.replace(/\[\d+\]/g, '');
  const values = mapSides((side) => change[side] ?? '');
  const words = values.original || values.candidate ? describeWords(values, 80) : quote(path);
  const [label] = labelOf({ ...values, context: change.context });
  const isCut = SIDES.some((side) => values[side].includes('…'));
  return {
    kind: 'structure',
    key: [section, isCut ? change.path : path, kind, values, label],
    isOwn: isCut,
    isUrgent: change.accessibility !== null,
    summary: `${change.accessibility ? `[accessibility: ${change.accessibility}] ` : ''}${section}: ${path} ${kind}: ${words}${label ? ` after ${quote(label)}` : ''}`,
    page,
  };
}
