import type { Spot, ViewFile, ViewFinding, ViewReport } from '../html/view.js';

/** A place in the report, by indexes. A finding of -1 is none. */
export interface Position extends Spot {
  file: number;
}

/** In place of a page. In a file's own order, they come after its pages. */
export const OVERVIEW = -1;
export const TEXT = -2;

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
  const rank = ({ page }: Position): number => (page < 0 ? 2 ** 32 - page : page);
  if (a.file !== b.file || unit === 'file') return a.file - b.file;
  return a.page !== b.page || unit === 'page' ? rank(a) - rank(b) : a.finding - b.finding;
}

/** Changes and problems of the whole document, which no page lists. */
export function documentChanges(file: ViewFile): ViewFinding[] {
  return file.sections.flatMap(({ findings }) => findings).filter(({ counts }) => counts);
}

function stopsOfFile(file: ViewFile): Spot[] {
  if (file.verdict === 'PASS' || file.verdict === 'SKIP') return [];
  const onPages = file.pages.flatMap(({ verdict, findings }, page) => {
    if (verdict === 'PASS') return [];
    const changes = findings.flatMap(({ tone }, finding) => (tone === 'change' ? { page, finding } : []));
    return changes.length > 0 ? changes : { page, finding: -1 };
  });
  const all = [...onPages, ...documentChanges(file).map((_, finding) => ({ page: OVERVIEW, finding }))];
  // Text that was only pushed along is no change of its own.
  const causes = all.filter(({ page, finding }) => finding >= 0 || !file.pages[page]?.flowed);
  return [causes, all].find(({ length }) => length > 0) ?? [{ page: OVERVIEW, finding: -1 }];
}
