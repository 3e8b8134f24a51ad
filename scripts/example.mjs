// The example that "npm start" compares: an invoice, and a copy with one wrong digit in its total.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureText, PDF, rgb } from '@libpdf/core';

const [LEFT, RIGHT, WIDTH, HEIGHT] = [56, 539, 595, 842];
const NAVY = rgb(0.09, 0.2, 0.36);
const INK = rgb(0.13, 0.15, 0.19);
const GREY = rgb(0.42, 0.45, 0.5);
const PALE = rgb(0.93, 0.95, 0.98);
const WHITE = rgb(1, 1, 1);
const BOLD = { font: 'Helvetica-Bold' };
const LABEL = { ...BOLD, size: 8, color: GREY };

const ITEMS = [
  ['Catalogue design', '48 pages, two rounds of corrections', 1, 640],
  ['Product photography', 'Studio, with retouching', 12, 18.5],
  ['Printed proofs', 'Colour-matched, by courier', 3, 24],
  ['Archive copy', 'PDF/A, with fonts embedded', 1, 97.5],
];

/** Writes original.pdf and candidate.pdf into a folder, and returns their paths. */
export async function writeExample(folder) {
  mkdirSync(folder, { recursive: true });
  const paths = [join(folder, 'original.pdf'), join(folder, 'candidate.pdf')];
  writeFileSync(paths[0], await makeInvoice(0));
  writeFileSync(paths[1], await makeInvoice(50));
  return paths;
}

function makeInvoice(errorInTotal) {
  const pdf = PDF.create();
  const pen = penFor(pdf.addPage({ width: WIDTH, height: HEIGHT }));
  drawHeading(pen);
  drawItems(pen, 290);
  drawTotals(pen, 520, errorInTotal);
  pen.fill(LEFT, 752, RIGHT - LEFT, 1, PALE);
  pen.left('Please pay within 30 days, quoting the invoice number. Thank you.', LEFT, 774, { size: 9, color: GREY });
  return pdf.save();
}

function drawHeading(pen) {
  pen.fill(0, 0, WIDTH, 124, NAVY);
  pen.left('Example Print Studio', LEFT, 66, { ...BOLD, size: 20, color: WHITE });
  pen.left('Design, photography and print', LEFT, 85, { color: PALE });
  pen.right('INVOICE', RIGHT, 66, { size: 20, color: WHITE });
  pen.right('No. 0417', RIGHT, 85, { color: PALE });
  pen.left('BILLED TO', LEFT, 176, LABEL);
  pen.left('Sample Garden Supplies', LEFT, 195, BOLD);
  pen.left('12 Orchard Lane', LEFT, 210);
  pen.left('Anytown', LEFT, 225);
  pen.right('ISSUED', 440, 176, LABEL);
  pen.right('1 May 2026', 440, 195);
  pen.right('DUE', RIGHT, 176, LABEL);
  pen.right('31 May 2026', RIGHT, 195);
}

function drawItems(pen, top) {
  const columns = (cells, y, style) => {
    for (const [index, x] of [370, 450, RIGHT - 12].entries()) pen.right(cells[index], x, y, style);
  };
  pen.fill(LEFT, top, RIGHT - LEFT, 26, PALE);
  pen.left('DESCRIPTION', LEFT + 12, top + 16, LABEL);
  columns(['QUANTITY', 'PRICE', 'AMOUNT'], top + 16, LABEL);
  for (const [index, [name, detail, quantity, price]] of ITEMS.entries()) {
    const y = top + 46 + 44 * index;
    pen.left(name, LEFT + 12, y, BOLD);
    pen.left(detail, LEFT + 12, y + 13, { size: 9, color: GREY });
    columns([String(quantity), money(price), money(quantity * price)], y);
    pen.fill(LEFT, y + 24, RIGHT - LEFT, 1, PALE);
  }
}

function drawTotals(pen, top, errorInTotal) {
  const subtotal = ITEMS.reduce((sum, [, , quantity, price]) => sum + quantity * price, 0);
  const row = (label, amount, y, style) => {
    pen.left(label, 342, y, style);
    pen.right(money(amount), RIGHT - 12, y, style);
  };
  row('Subtotal', subtotal, top);
  row('VAT at 20%', subtotal * 0.2, top + 20);
  pen.fill(330, top + 34, RIGHT - 330, 32, PALE);
  row('Total due', subtotal * 1.2 + errorInTotal, top + 54, { ...BOLD, size: 12, color: NAVY });
}

/** Draws in points from the top left. */
function penFor(page) {
  const plain = { font: 'Helvetica', size: 10, color: INK };
  const left = (text, x, y, style) => page.drawText(text, { ...plain, ...style, x, y: HEIGHT - y });
  return {
    left,
    right(text, x, y, style) {
      const { font, size } = { ...plain, ...style };
      left(text, x - measureText(text, font, size), y, style);
    },
    fill: (x, y, width, height, color) => page.drawRectangle({ x, y: HEIGHT - y - height, width, height, color }),
  };
}

function money(amount) {
  return amount.toLocaleString('en-GB', { style: 'currency', currency: 'GBP' });
}
