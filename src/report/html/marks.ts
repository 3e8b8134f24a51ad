import { type Box, type Point, toPoints, translate } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import type { PageResult, Region, Report, WordPlace, WordSetting } from '../../model/report.js';
import { type Pair, SIDES, type Side } from '../../model/sides.js';
import { documentSections, type Finding, markedBox, pageFindings } from '../findings.js';

/** Something to draw on one side's page, in that page's own points. */
export interface Mark extends WordPlace {
  side: Side;
  /** `gap`: where the other side has words that this one lacks. */
  shape: 'box' | 'words' | 'moved' | 'gap';
}

export interface MarkedFinding extends Finding {
  marks: Mark[];
}

/** A finding, and the page that lists it. */
export interface Listed {
  result: PageResult;
  finding: MarkedFinding;
}

export interface Marking {
  findingsOf(result: PageResult): MarkedFinding[];
  /** Text that flowed is marked on other pages than the one that lists it. */
  marksOn(result: PageResult, side: Side): (Listed & { mark: Mark })[];
  /** `home` is the same finding on a page. */
  sections: { heading: string; findings: (Finding & { home: Listed | undefined })[] }[];
}

/** Gives each finding of a pair its marks and one page, so that it is drawn and counted once. */
export function markFindings(report: Report): Marking {
  const pages = new Map(
    report.results.map((result) => [result, pageFindings(result).map((finding) => withMarks(finding, result))]),
  );
  const listed = (): Listed[] =>
    [...pages].flatMap(([result, findings]) => findings.map((finding) => ({ result, finding })));
  const byWords = new Map(listed().flatMap((each) => each.finding.words.map((words) => [keyOf(words), each])));
  const failed = report.results.filter(({ verdict }) => verdict !== 'PASS');
  const byPage = new Map(failed.flatMap((result) => SIDES.map((side) => [pageKey(side, result), result])));

  const homeOf = (finding: Finding): Listed | undefined => {
    const [words] = finding.words;
    if (!words || !finding.box) return undefined;
    const marks = wordMarks(words);
    const first = marks.findLast(({ shape }) => shape !== 'gap')?.side;
    const start = marks.find(({ side }) => side === first);
    const result = start && byPage.get(`${start.side} ${start.page}`);
    const known = byWords.get(keyOf(words));
    if (known || !result) return known;
    const title = `text ${words.original === words.candidate ? 'moved' : 'changed on'} ${finding.title}`;
    const adopted = { ...finding, title, marks };
    pages.get(result)?.splice(changesEnd(pages.get(result) ?? []), 0, adopted);
    return { result, finding: adopted };
  };
  const sections = documentSections(report).map(({ heading, findings }) => ({
    heading,
    findings: findings.map((finding) => ({ ...finding, home: homeOf(finding) })),
  }));
  const marks = groupBy(
    listed().flatMap((each) => each.finding.marks.map((mark) => ({ ...each, mark }))),
    ({ mark }) => `${mark.side} ${mark.page}`,
  );
  return {
    findingsOf: (result) => pages.get(result) ?? [],
    marksOn: (result, side) => marks.get(pageKey(side, result)) ?? [],
    sections,
  };
}

/** What `--align` added to the candidate's places, in points. */
export function shiftOf({ shift_x, shift_y, images }: PageResult): Point {
  return images ? toPoints({ x: shift_x, y: shift_y, width: 0, height: 0 }, images.dpi) : { x: 0, y: 0 };
}

function withMarks(finding: Finding, result: PageResult): MarkedFinding {
  const onWords = finding.words.flatMap(wordMarks);
  const isOnlyWords = onWords.length > 0 && (!finding.region || finding.region.values);
  const box = markedBox(finding);
  // These say how pages were paired, which is no fault to show in red.
  const tone = /^(compared with page|reflowed:|the text now)/.test(finding.title) ? 'note' : finding.tone;
  return { ...finding, tone, marks: isOnlyWords || !box ? onWords : boxMarks(box, finding.region, result) };
}

function boxMarks(box: Box, region: Region | null, result: PageResult): Mark[] {
  const { x, y } = shiftOf(result);
  const boxes = region?.boxes ?? { original: box, candidate: translate(box, { x: -x, y: -y }) };
  return SIDES.flatMap((side): Mark[] => {
    const page = result[`${side}_page`];
    return page === null ? [] : [{ side, page, box: boxes[side], shape: 'box' }];
  });
}

function wordMarks({ original, candidate, places, gap }: Pair<string> & WordSetting): Mark[] {
  const shape = original === candidate ? 'moved' : 'words';
  return SIDES.flatMap((side): Mark[] => {
    const lines = places?.[side] ?? [];
    if (lines.length === 0 && gap) return [{ ...gap, side, shape: 'gap' }];
    return lines.map((line) => ({ ...line, side, shape }));
  });
}

/** By the first place only: the document lists a running head once, for all of its pages. */
function keyOf({ original, candidate, places, box }: Pair<string> & WordSetting & { box?: Box }): string {
  return JSON.stringify([original, candidate, places ? (places.candidate[0] ?? places.original[0]) : box]);
}

function pageKey(side: Side, result: PageResult): string {
  return `${side} ${result[`${side}_page`]}`;
}

function changesEnd(findings: Finding[]): number {
  return findings.findLastIndex(({ tone }) => tone === 'change' || tone === 'problem') + 1;
}
