import type { ViewFile, ViewFinding, ViewReport } from '../html/view.js';

/** A place in the report, by indexes. A page or finding of -1 is none. */
export interface Position {
  file: number;
  page: number;
  finding: number;
}

/** In a file's own order, its overview comes after its pages. */
const OVERVIEW = -1;

/** Every place that needs a decision, in order. */
export function stopsOf(report: ViewReport): Position[] {
  return report.files.flatMap((file, index) => stopsOfFile(file).map((stop) => ({ ...stop, file: index })));
}

export function overviewOf(file: number): Position {
  return { file, page: OVERVIEW, finding: -1 };
}

/** The nearest stop after or before `from`. With a coarser `unit`, the first stop of another page or file. */
export function step(stops: Position[], from: Position, direction: 1 | -1, unit: keyof Position): Position | undefined {
  const beyond = (stop: Position): boolean => compare(stop, from, unit) * direction > 0;
  const nearest = direction > 0 ? stops.find(beyond) : stops.findLast(beyond);
  return nearest && stops.find((stop) => compare(stop, nearest, unit) === 0);
}

export function compare(a: Position, b: Position, unit: keyof Position): number {
  const rank = ({ page }: Position): number => (page === OVERVIEW ? Number.MAX_SAFE_INTEGER : page);
  if (a.file !== b.file || unit === 'file') return a.file - b.file;
  return a.page !== b.page || unit === 'page' ? rank(a) - rank(b) : a.finding - b.finding;
}

/** Changes and problems of the whole document. */
export function documentChanges(file: ViewFile): ViewFinding[] {
  return file.sections
    .flatMap(({ findings }) => findings)
    .filter(({ tone }) => tone === 'change' || tone === 'problem');
}

function stopsOfFile(file: ViewFile): Omit<Position, 'file'>[] {
  if (file.verdict === 'PASS' || file.verdict === 'SKIP') return [];
  const onPages = file.pages.flatMap(({ verdict, findings }, page) => {
    if (verdict === 'PASS') return [];
    const changes = findings.flatMap(({ tone }, finding) => (tone === 'change' ? { page, finding } : []));
    return changes.length > 0 ? changes : { page, finding: -1 };
  });
  const needsOverview = onPages.length === 0 || documentChanges(file).length > 0;
  return needsOverview ? [...onPages, { page: OVERVIEW, finding: -1 }] : onPages;
}
