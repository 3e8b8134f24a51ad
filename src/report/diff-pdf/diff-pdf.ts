import { createHash } from 'node:crypto';
import { PDF, PdfArray, PdfString } from '@libpdf/core';
import { IDENTITY } from '../../model/matrix.js';
import { printable } from '../../model/printable.js';
import type { PageResult } from '../../model/report.js';
import type { Side } from '../../model/sides.js';
import { type AnyReport, type FileResult, filesOf, isSuite } from '../../model/suite.js';
import { describeFinding, ONE_LINE } from '../findings.js';
import { markFindings } from '../html/marks.js';
import { pageHeading } from '../outline.js';
import { subjectOf, summaryLine } from '../summary.js';
import { describeUnjudged } from '../unjudged.js';
import { addCaption, addMarks, type PageMark } from './draw-marks.js';
import { addSheets, type Shown } from './sheets.js';
import { addSummaryComment, addSummaryPage } from './text.js';

interface MarkedPage extends Shown {
  side: Side;
  marks: PageMark[];
  caption: string;
}

const MARGIN_SIGN = 12;
const LEGEND = { gap: 'a caret marks deleted words, which its comment holds', moved: 'purple text has moved' };

/** The changed pages as they are now, marked. A page of text follows if they do not tell the whole story. */
export async function renderDiffPdf(report: AnyReport): Promise<Uint8Array> {
  const pdf = createPdf(report);
  const files = filesOf(report);
  const unjudged = describeUnjudged(report);
  const pages = files.flatMap((file) => markedPages(file, isSuite(report) ? `${printable(file.name)}, ` : ''));
  const sheets = await addSheets(pdf, pages);
  for (const [index, sheet] of sheets.entries()) {
    const { size, marks, caption } = pages[index] as MarkedPage;
    addMarks(sheet, size, marks);
    addCaption(sheet.page, size, index === 0 && unjudged ? `${unjudged} ${caption}` : caption);
  }
  if (pdf.getPageCount() === 0 || !files.every(isFullyPictured)) addSummaryPage(pdf, report);
  const first = pdf.getPage(0);
  if (first) addSummaryComment(sheets[0] ?? { page: first, toPage: IDENTITY }, pages[0]?.size ?? first, report);
  return pdf.save();
}

/** Without the library's dates and random identifier, so that the same report gives the same bytes. */
function createPdf(report: AnyReport): PDF {
  const pdf = PDF.create();
  const { trailer } = pdf.context.info;
  const title = `${summaryLine(report)} ${subjectOf(report)}`;
  const id = PdfString.fromBytes(createHash('sha256').update(title).digest().subarray(0, 16));
  const producer = `pdf-perceptual-compare ${report.tool_version}`;
  trailer.set('Info', pdf.createDict({ Title: PdfString.fromString(title), Producer: PdfString.fromString(producer) }));
  trailer.set('ID', PdfArray.of(id, id));
  return pdf;
}

function failedPages({ report }: FileResult): PageResult[] {
  return report?.results.filter(({ verdict }) => verdict !== 'PASS') ?? [];
}

function isFullyPictured(file: FileResult): boolean {
  if (file.verdict === 'PASS') return true;
  const failed = failedPages(file);
  return file.report?.problems.length === 0 && failed.length > 0 && failed.every(shownOf);
}

function markedPages(file: FileResult, prefix: string): MarkedPage[] {
  if (!file.report) return [];
  const { report } = file;
  const marking = markFindings(report);
  return failedPages(file).flatMap((result) => {
    const shown = shownOf(result);
    if (!shown) return [];
    const findings = marking.findingsOf(result);
    const reasons = findings.filter(({ tone, box }) => tone === 'problem' || (tone === 'note' && !box));
    const caption = [prefix + pageHeading(result), ...reasons.map((reason) => describeFinding(reason, ONE_LINE))];
    // Deleted words whose place in the candidate is unknown get a sign in the margin.
    const unplaced = findings.flatMap((finding): PageMark[] => {
      const [first] = finding.marks;
      if (!first || finding.marks.some(({ side }) => side === shown.side)) return [];
      return [{ finding, mark: { ...first, shape: 'gap', box: { ...first.box, x: MARGIN_SIGN, width: 0 } } }];
    });
    const marks = [...marking.marksOn(result, shown.side), ...unplaced];
    const legend = Object.entries(shown.side === 'candidate' ? LEGEND : {}).flatMap(([shape, words]) =>
      marks.some(({ mark }) => mark.shape === shape) ? words : [],
    );
    // A merge has only the name, which may lead to the same file here.
    const source = shown.source ?? report[shown.side];
    return { ...shown, source, marks, caption: [...caption, ...legend].join(' – ') };
  });
}

/** The candidate's page; for a removed page, the original's. */
function shownOf(result: PageResult): (Shown & { side: Side }) | null {
  const { images } = result;
  const side = images?.candidate ? 'candidate' : 'original';
  const [picture, size, page] = [images?.[side], result.size[side], result[`${side}_page`]];
  return images && picture && size && page
    ? { side, picture, dpi: images.dpi, size, page, source: images.source }
    : null;
}
