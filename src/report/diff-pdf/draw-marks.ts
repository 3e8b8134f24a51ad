import { type Color, grayscale, measureText, type PDFPage, rgb, white } from '@libpdf/core';
import { type Box, boundsOf, grow, type Size } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { transformBox } from '../../model/matrix.js';
import { describeFinding, type Finding } from '../findings.js';
import type { Mark } from '../html/marks.js';
import { flip, type Sheet } from './own-page.js';
import { drawable } from './text.js';

export interface PageMark {
  finding: Finding;
  mark: Mark;
}

const RED = rgb(0.86, 0.11, 0.2);
const PURPLE = rgb(0.5, 0.25, 0.8);
const COLOURS = { problem: RED, change: RED, note: rgb(0.1, 0.4, 0.85), mask: grayscale(0.45) };
const ROOM = { changes: 20, characters: 2000 };
const CAPTION_SIZE = 7;
/** Points between a mark and what it marks. Lines of words lie too close for much. */
const GAPS = { box: 2, words: 0.5, moved: 0.5, gap: 2 };

/** Drawn, so that they print, and annotated, so that a viewer lists each finding and shows its words. */
export function addMarks({ page, toPage }: Sheet, size: Size, marks: PageMark[]): void {
  for (const [finding, own] of groupBy(marks, (each) => each.finding)) {
    const color = own[0]?.mark.shape === 'moved' ? PURPLE : COLOURS[finding.tone];
    const rects = own.map(({ mark }) => {
      const rect = flip(grow(mark.box, GAPS[mark.shape]), size);
      if (mark.shape === 'gap') drawCaret(page, flip(mark.box, size), color);
      else page.drawRectangle({ ...rect, borderColor: color, borderWidth: mark.shape === 'box' ? 1 : 0.5 });
      // A tint over anything but words would misstate its colour.
      if (mark.shape !== 'gap' && (finding.words.length > 0 || finding.tone === 'mask'))
        page.drawRectangle({ ...rect, color, opacity: 0.12 });
      return rect;
    });
    const rect = transformBox(boundsOf(rects), toPage);
    page.addSquareAnnotation({ rect, color, borderWidth: 0, contents: describeFinding(finding, ROOM) });
  }
}

export function addCaption(page: PDFPage, { width, height }: Size, caption: string): void {
  const text = drawable(caption);
  const size = Math.min(CAPTION_SIZE, (width * 0.9) / measureText(text, 'Helvetica', 1));
  const band = { x: 0, y: height - size * 1.6, width: measureText(text, 'Helvetica', size) + size, height: size * 1.6 };
  page.drawRectangle({ ...band, color: RED, opacity: 0.85 });
  page.drawText(text, { x: size / 2, y: height - size * 1.15, size, color: white });
}

/** A proofreader's sign: a stroke between the words, on a wedge. */
function drawCaret(page: PDFPage, line: Box, color: Color): void {
  const [x, y] = [line.x + 1, line.y];
  page.drawRectangle({ x: x - 0.5, y, width: 1, height: line.height, color });
  page
    .drawPath()
    .moveTo(x, y + 2)
    .lineTo(x - 3, y - 2)
    .lineTo(x + 3, y - 2)
    .close()
    .fill({ color });
}
