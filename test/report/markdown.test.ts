import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/report/markdown.js';
import { everything, failedPage, file, page, pair, suite, words } from './samples.js';

const COMMENT_LIMIT = 65_536;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

test('a changed digit is a few lines', () => {
  expect(renderMarkdown(pair([page(1), failedPage(2)]))).toBe(
    [
      '## ❌ Failed: 1 of 2 pages differs (rule: perceptual).',
      '`"a.pdf"` → `"b.pdf"`',
      '**Page 2: FAIL**',
      '- text changed at (100, 80), 48×12 pt: `"1,238.50" → "1,288.50"`\n',
    ].join('\n\n'),
  );
});

test.each([
  ['1,500 pages', pair(many(1500, failedPage))],
  ['1,500 files', suite(many(1500, (number) => file(`${number}.pdf`, pair([failedPage(1)]))))],
  ['huge texts', everything(() => '`&文 '.repeat(50_000))],
  ['huge names', pair(many(1500, failedPage), { original: '`'.repeat(99_999), candidate: '😀'.repeat(99_999) })],
])('%s fit in a comment', (_, report) => {
  expect(Buffer.byteLength(renderMarkdown(report))).toBeLessThan(COMMENT_LIMIT);
});

test('details give way before pages do, and what is left out is counted', () => {
  const busy = (number) => failedPage(number, { regions: [], text_changes: many(50, () => words('a', 'b')) });
  expect(renderMarkdown(pair(many(200, busy)))).toContain('**Page 200: FAIL**');
  const cut = renderMarkdown(pair(many(600, busy)));
  expect(cut).toContain(`… and ${600 - cut.match(/^\*\*Page/gm).length} more. Shortened`);
});

test('one long file does not crowd out the names of the others, and failed files come first', () => {
  const noted = file('noted.pdf', pair([page(1)], { notes: ['A note.'] }));
  const files = [noted, file('long.pdf', pair(many(1500, failedPage))), file('last.pdf', pair([failedPage(1)]))];
  expect(renderMarkdown(suite(files)).match(/(?<=^###.*\W)\w+\.pdf/gm)).toEqual(['long.pdf', 'last.pdf', 'noted.pdf']);
});

test.each(['- item', '1. item', '# heading', '---', '    code'])('the note "%s" starts no block of its own', (note) => {
  expect(renderMarkdown(pair([page(1)], { notes: [note] }))).toMatch(/^- (\d*\\|`|code)/m);
});

test('passing pages with the same remarks share an entry', () => {
  const pages = many(7, (number) => page(number, { notes: number === 4 || number === 6 ? [] : ['only noise'] }));
  expect(renderMarkdown(pair(pages)).match(/^[*-].*/gm)).toEqual(['**Pages 1–3, 5, 7: PASS**', '- only noise']);
});
