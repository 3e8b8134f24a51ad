import { type Box, boundsOf, describePlace, roundBox, translate } from '../../model/box.js';
import { printable } from '../../model/printable.js';
import { exitStatus, type PageResult, type Report } from '../../model/report.js';
import { mapSides, SIDES, type Side } from '../../model/sides.js';
import { type AnyReport, type FileResult, filesOf, isSuite } from '../../model/suite.js';
import { changeIdsOf } from '../../suite/changes/changes.js';
import { isApprovable } from '../../suite/changes/unjudged.js';
import { type Finding, markedBox } from '../findings.js';
import { byUrgency } from '../outline.js';
import { describeScores, fileDetail, outcomeOf, pageTitle, subjectOf, summaryDetail } from '../summary.js';
import { describeUnjudged } from '../unjudged.js';
import { approvalOf, fileOperand } from './approval.js';
import { type Layout, layOut } from './layout.js';
import { shiftOf } from './marks.js';
import { viewChanges } from './to-changes.js';
import { viewText } from './to-text.js';
import type { ViewFile, ViewFinding, ViewMark, ViewPage, ViewReport } from './view.js';

export function toView(report: AnyReport): ViewReport {
  const files = byUrgency(filesOf(report)).map((file) => ({
    file,
    layout: file.report ? layOut(file.report) : undefined,
  }));
  return {
    outcome: outcomeOf(report),
    status: exitStatus(report),
    detail: summaryDetail(report),
    unjudged: printable(describeUnjudged(report)),
    subject: subjectOf(report),
    versions: printable(
      `pdf-perceptual-compare ${report.tool_version}${report.poppler_version && `, Poppler ${report.poppler_version}`}`,
    ),
    suite: isSuite(report),
    notes: isSuite(report) ? report.notes.map(printable) : [],
    files: files.map(({ file, layout }) => viewFile(file, layout, report)),
    changes: viewChanges(report, files),
    approval: approvalOf(report),
  };
}

function viewFile(file: FileResult, layout: Layout | undefined, whole: AnyReport): ViewFile {
  const { name, verdict, report } = file;
  const heading = {
    name: printable(name),
    globs: globsOf(name),
    verdict,
    detail: fileDetail(file),
    operand: fileOperand(whole, name),
    changes: isSuite(whole) ? changeIdsOf(file) : [],
    approvable: isApprovable(file),
    firstPage: file.first_page,
  };
  if (!report || !layout) return { ...heading, sections: [], pages: [], text: [] };
  const pages = layout.runs.map((run) => viewPage(run, layout));
  return { ...heading, sections: viewSections(report, layout), pages, text: viewText(report, layout) };
}

function viewSections(report: Report, layout: Layout): ViewFile['sections'] {
  // This problem only sums up the structure changes, which are listed too.
  const sums = report.problems.filter(
    ({ level }) => (level === 'structure' || level === 'layout') && report.structure_changes.length > 0,
  );
  const isSum = ({ title }: Finding): boolean => sums.some(({ message }) => printable(message) === title);
  return layout.sections.map(({ heading, findings }) => ({
    heading,
    findings: findings.map((finding) => {
      const page = Number(/\bpage (\d+)$/.exec(finding.title)?.[1]);
      const link = finding.home ? layout.spotOf(finding.home) : layout.spotOn('candidate', page);
      const counts = !finding.home && !isSum(finding) && (finding.tone === 'change' || finding.tone === 'problem');
      return { ...viewFinding(finding), box: null, link, counts };
    }),
  }));
}

/** A glob matches from any folder on, so files of the same name in deeper folders must be excluded. */
function globsOf(path: string): string {
  const literal = path.replace(/[\\*?[\]{}()!+@|^$"]/g, '\\$&');
  return printable(JSON.stringify([literal, `!*/${literal}`]));
}

function viewPage(run: PageResult[], layout: Layout): ViewPage {
  const [result, last] = [run[0] as PageResult, run.at(-1) as PageResult];
  const { verdict, pairing, images } = result;
  const isShown = verdict !== 'PASS' || images !== null;
  const findings = layout.findingsOf(result).map((finding): ViewFinding => {
    const marks = finding.marks.flatMap(({ side, page, box }) => {
      const shown = layout.resultOn(side, page);
      return shown ? { side, shown, box: onSheet(box, side, shown) } : [];
    });
    const here = marks.filter(({ shown }) => shown === result).map(({ box }) => box);
    const sides = mapSides((side) => {
      const shown = (
        marks.find((mark) => mark.side === side && mark.shown === result) ?? marks.find((mark) => mark.side === side)
      )?.shown;
      return shown ? layout.indexOf(shown) : null;
    });
    const view = viewFinding(finding);
    const title = view.title.replace(/^compared with page \d+/, (one) =>
      run.length > 1 ? `compared with pages ${result.candidate_page}–${last.candidate_page}` : one,
    );
    return { ...view, title, sides, box: here.length > 0 ? roundBox(boundsOf(here)) : view.box };
  });
  return {
    first: result.page,
    last: last.page,
    numbers: mapSides((side) => result[`${side}_page`]),
    title: run.length > 1 ? `Pages ${result.page}–${last.page}` : pageTitle(result),
    verdict,
    pairing,
    flowed: verdict === 'FAIL' && (pairing === 'reflowed' || (pairing === 'paired' && result.in_flow === true)),
    scores: result.identical && verdict === 'PASS' ? 'identical' : describeScores(result),
    findings,
    marks: isShown ? SIDES.flatMap((side) => viewMarks(result, side, layout)) : [],
    size: isShown ? result.size : null,
    images: images && {
      ...mapSides((side) => images[side]),
      dpi: images.dpi,
      ssim_map: images.ssim_map,
      shift: { x: result.shift_x, y: result.shift_y },
    },
  };
}

function viewMarks(result: PageResult, side: Side, layout: Layout): ViewMark[] {
  return layout.marksOn(result, side).map((listed) => ({
    side,
    box: onSheet(listed.mark.box, side, result),
    shape: listed.mark.shape,
    tone: listed.finding.tone,
    owner: layout.spotOf(listed),
  }));
}

function onSheet(box: Box, side: Side, result: PageResult): Box {
  return roundBox(side === 'candidate' ? translate(box, shiftOf(result)) : box);
}

function viewFinding(finding: Finding): ViewFinding {
  const { tone, title, box, words, region } = finding;
  return {
    tone,
    title,
    remarks: finding.remarks,
    box: markedBox(finding),
    place: box ? describePlace(box) : '',
    words: words.map((change) => ({
      ...mapSides((side) => printable(change[side])),
      before: printable(change.context?.before ?? ''),
      after: printable(change.context?.after ?? ''),
    })),
    colours: region?.colours ?? null,
    closeUp: region?.close_up ?? null,
  };
}
