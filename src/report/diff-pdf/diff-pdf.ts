import { createHash } from 'node:crypto';
import { grayscale, measureText, PDF, type PDFPage, PdfArray, PdfString, rgb, white } from '@libpdf/core';
import { type Box, boxOf, grow, type Size, toPoints, translate } from '../../model/box.js';
import { printable } from '../../model/printable.js';
import type { PageResult } from '../../model/report.js';
import { type AnyReport, type FileResult, isSuite } from '../../model/suite.js';
import { describeFinding, type Finding, markedBox, ONE_LINE, pageFindings } from '../findings.js';
import { readImage } from '../images.js';
import { pageHeading } from '../outline.js';
import { filesOf, subjectOf, summaryLine } from '../summary.js';
import { embedPng } from './png-image.js';
import { addSummaryComment, addSummaryPage, drawable } from './text.js';

interface Picture {
  path: string;
  dpi: number;
  /** Of the page, in points. */
  size: Size;
}

const RED = rgb(0.86, 0.11, 0.2);
const COLOURS = { problem: RED, change: RED, note: rgb(0.1, 0.4, 0.85), mask: grayscale(0.45) };
const ROOM = { changes: 20, characters: 300 };
const CAPTION_SIZE = 7;

/** The changed pages as they are now, marked. A page of text follows if they do not tell the whole story. */
export async function renderDiffPdf(report: AnyReport): Promise<Uint8Array> {
  const pdf = createPdf(report);
  const files = filesOf(report);
  for (const file of files) {
    for (const result of failedPages(file)) {
      const picture = pictureOf(result);
      if (picture) await addMarkedPage(pdf, result, picture, isSuite(report) ? `${printable(file.name)}, ` : '');
    }
  }
  if (pdf.getPageCount() === 0 || !files.every(isFullyPictured)) addSummaryPage(pdf, report);
  const first = pdf.getPage(0);
  if (first) addSummaryComment(first, report);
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
  return file.report?.problems.length === 0 && failed.length > 0 && failed.every(pictureOf);
}

/** The candidate's page; for a removed page, the original's. */
function pictureOf({ images, size }: PageResult): Picture | null {
  const side = images?.candidate ? 'candidate' : 'original';
  const [path, pageSize] = [images?.[side], size[side]];
  return images && path && pageSize ? { path, dpi: images.dpi, size: pageSize } : null;
}

async function addMarkedPage(
  pdf: PDF,
  result: PageResult,
  { path, dpi, size }: Picture,
  prefix: string,
): Promise<void> {
  const page = pdf.addPage(size);
  const image = embedPng(pdf, await readImage(path));
  page.drawImage(image, fromBottom(toPoints(boxOf(image), dpi), page));

  // Boxes lie where the original has them, which is the candidate's place plus the shift.
  const unshift = toPoints({ x: -result.shift_x, y: -result.shift_y, width: 0, height: 0 }, dpi);
  const findings = pageFindings(result);
  for (const finding of findings) {
    const box = markedBox(finding);
    if (box) mark(page, finding, translate(box, unshift));
  }
  const reasons = findings.filter(({ tone }) => tone === 'problem').map((reason) => describeFinding(reason, ONE_LINE));
  addCaption(page, [prefix + pageHeading(result), ...reasons].join(' – '));
}

/** Drawn, so that it prints, and annotated, so that a viewer lists it and shows its words. */
function mark(page: PDFPage, finding: Finding, box: Box): void {
  const [rect, color] = [fromBottom(grow(box, 2), page), COLOURS[finding.tone]];
  page.drawRectangle({ ...rect, color, opacity: 0.1 });
  page.drawRectangle({ ...rect, borderColor: color, borderWidth: 1 });
  page.addSquareAnnotation({ rect, color, borderWidth: 0, contents: describeFinding(finding, ROOM) });
}

function addCaption(page: PDFPage, caption: string): void {
  const text = drawable(caption);
  const size = Math.min(CAPTION_SIZE, (page.width * 0.9) / measureText(text, 'Helvetica', 1));
  const band = { x: 0, y: 0, width: measureText(text, 'Helvetica', size) + size, height: size * 1.6 };
  page.drawRectangle({ ...fromBottom(band, page), color: RED, opacity: 0.85 });
  page.drawText(text, { x: size / 2, y: page.height - size * 1.15, size, color: white });
}

function fromBottom(box: Box, page: Size): Box {
  return { ...box, y: page.height - box.y - box.height };
}
