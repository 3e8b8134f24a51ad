import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { makePdf, text } from '../support/pdf.js';
import { scratch } from '../support/run.js';
import { watchPoppler } from '../support/watch-poppler.js';

const book = (day) =>
  makePdf(
    ['A', 'B', 'C', 'D'].map((letter) => ({
      size: [200, 100],
      content: text(`${letter} of ${day} March`, 20, 30, 8, 'F3'),
    })),
  );

/** The ids of each page's close-ups, which stand for their pixels. */
async function closeUpsOf(options) {
  const html = join(scratch(), 'review.html');
  await comparePdfs(book(2), book(3), { html, ...options });
  return [...readFileSync(html, 'utf8').matchAll(/"closeUp":(\{.*?\})/g)].map(([, ids]) => ids);
}

test('the same slice of page after page is drawn together, and each page gets its own', async () => {
  const alone = await Promise.all(['1', '2', '3', '4'].map((pages) => closeUpsOf({ pages })));
  const calls = watchPoppler('pdftoppm');
  const together = await closeUpsOf();
  expect(together).toEqual(alone.flat());
  expect(new Set(together).size).toBe(4);
  expect(calls().filter((call) => call.includes('-W'))).toHaveLength(4);
});
