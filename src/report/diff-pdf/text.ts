import { layoutText, type PDF } from '@libpdf/core';
import type { Size } from '../../model/box.js';
import { transformBox } from '../../model/matrix.js';
import type { AnyReport } from '../../model/suite.js';
import { firstFew, ONE_LINE } from '../findings.js';
import { outline } from '../outline.js';
import { subjectOf, summaryLine } from '../summary.js';
import { describeUnjudged } from '../unjudged.js';
import type { Sheet } from './own-page.js';

const A4 = { width: 595, height: 842 };
const MARGIN = 56;
const [TITLE_SIZE, BODY_SIZE, LEADING] = [13, 9, 14];
const MOST_LINES = 46;
const MOST_NOTE_LINES = 500;

/** One page that says what the report says, for when pictures cannot. */
export function addSummaryPage(pdf: PDF, report: AnyReport): void {
  const page = pdf.addPage(A4);
  const maxWidth = A4.width - 2 * MARGIN;
  const [title = '', ...body] = summaryLines(report);
  const top = A4.height - MARGIN;
  page.drawText(drawable(title), { x: MARGIN, y: top, size: TITLE_SIZE, font: 'Helvetica-Bold', maxWidth });
  const wrapped = body.flatMap((line) => layoutText(drawable(line), 'Helvetica', BODY_SIZE, maxWidth, LEADING).lines);
  const text = firstFew(wrapped, MOST_LINES, (line) => line.text).join('\n');
  page.drawText(text, { x: MARGIN, y: top - 4 * LEADING, size: BODY_SIZE, lineHeight: LEADING });
}

/** Viewers show a comment in their own fonts, so it can hold any script. */
export function addSummaryComment({ page, toPage }: Sheet, { width, height }: Size, report: AnyReport): void {
  const rect = transformBox({ x: width - 24, y: height - 24, width: 20, height: 20 }, toPage);
  page.addTextAnnotation({ rect, contents: summaryLines(report).join('\n') });
}

/** Spells out what the standard fonts lack. */
export function drawable(text: string): string {
  return text
    .replaceAll('→', '->')
    .replaceAll('−', '-')
    .replace(/[^ -~¡-ÿ…–—‘’“”€•]/gu, (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase()}>`);
}

function summaryLines(report: AnyReport): string[] {
  const lines = outline(report, 10, ONE_LINE).flatMap(({ title, items }) => [
    title,
    ...items.map((item) => `• ${item}`),
  ]);
  return [
    summaryLine(report),
    describeUnjudged(report),
    subjectOf(report),
    ...firstFew(lines, MOST_NOTE_LINES, String),
  ].filter(Boolean);
}
