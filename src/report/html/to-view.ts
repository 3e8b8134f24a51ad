import { printable } from '../../model/printable.js';
import { exitStatus, type PageResult } from '../../model/report.js';
import { mapSides } from '../../model/sides.js';
import { type AnyReport, type FileResult, isSuite } from '../../model/suite.js';
import { describePlace, documentSections, type Finding, markedBox, pageFindings } from '../findings.js';
import { byUrgency } from '../outline.js';
import { describeScores, fileDetail, filesOf, outcomeOf, pageTitle, subjectOf, summaryDetail } from '../summary.js';
import type { ViewFile, ViewFinding, ViewPage, ViewReport } from './view.js';

export function toView(report: AnyReport): ViewReport {
  return {
    outcome: outcomeOf(report),
    status: exitStatus(report),
    detail: summaryDetail(report),
    subject: subjectOf(report),
    versions: printable(`pdf-perceptual-compare ${report.tool_version}, Poppler ${report.poppler_version}`),
    suite: isSuite(report),
    notes: isSuite(report) ? report.notes.map(printable) : [],
    files: byUrgency(filesOf(report)).map(viewFile),
  };
}

function viewFile(file: FileResult): ViewFile {
  const sections = file.report ? documentSections(file.report) : [];
  return {
    name: printable(file.name),
    verdict: file.verdict,
    detail: fileDetail(file),
    sections: sections.map(({ heading, findings }) => ({ heading, findings: findings.map(viewFinding) })),
    pages: joinRuns(file.report?.results.map(viewPage) ?? []),
  };
}

function viewPage(result: PageResult): ViewPage {
  const { page, verdict, pairing, images } = result;
  return {
    first: page,
    last: page,
    title: pageTitle(result),
    verdict,
    pairing,
    scores: result.identical && verdict === 'PASS' ? 'identical' : describeScores(result),
    findings: pageFindings(result).map(viewFinding),
    size: verdict === 'PASS' ? null : result.size,
    images: images && { ...images, shift: { x: result.shift_x, y: result.shift_y } },
  };
}

function viewFinding(finding: Finding): ViewFinding {
  const { tone, title, box, words, region } = finding;
  return {
    tone,
    title,
    remarks: finding.remarks,
    box: markedBox(finding),
    place: box ? describePlace(box) : '',
    words: words.map((change) => mapSides((side) => printable(change[side]))),
    colours: region?.colours ?? null,
    closeUp: region?.close_up ?? null,
  };
}

function joinRuns(pages: ViewPage[]): ViewPage[] {
  const gist = ({ verdict, scores, findings }: ViewPage): string => JSON.stringify([verdict, scores, findings]);
  const runs: ViewPage[] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.verdict === 'PASS' && run.last + 1 === page.first && gist(run) === gist(page)) {
      run.last = page.last;
      run.title = `Pages ${run.first}–${run.last}`;
    } else {
      runs.push(page);
    }
  }
  return runs;
}
