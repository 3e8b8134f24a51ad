// Word files of prose and tables, from a fixed recipe.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importSource } from '../import-source.mjs';
import { ROOT } from '../setup/run.mjs';
import { ensureSystemPackages, TO_TEST } from '../setup/system-packages.mjs';
import { cached } from './workloads.mjs';

export const WORD_PAIRS = 100;

const { docx, paragraph, run } = await importSource(join(ROOT, 'test/docx/build.ts'));
const WORDS =
  'the supplier shall deliver goods within thirty days of each order and invoice them at agreed rates'.split(' ');

export function ensureOffice() {
  if (!ensureSystemPackages(TO_TEST.filter(({ name }) => name === 'soffice'))) process.exit(2);
}

/** `300.docx` and `3000.docx`, of so many pages, each with a copy in which one number differs. */
export function longWordFiles() {
  return cached('word-long', ({ folder }) => {
    for (const pages of [300, 3000]) {
      writeFileSync(join(folder, `${pages}.docx`), contract(pages, 0));
      writeFileSync(join(folder, `${pages}-edit.docx`), contract(pages, 0, pages / 2));
    }
  });
}

/** Two folders of one-page files. A number differs in every pair, so no file's conversion serves another. */
export function wordFolders() {
  return cached('word-folders', ({ folder }) => {
    for (const [side, edited] of Object.entries({ original: -1, candidate: 0 })) {
      mkdirSync(join(folder, side));
      for (let seed = 0; seed < WORD_PAIRS; seed++) {
        writeFileSync(join(folder, side, `${seed}.docx`), contract(1, seed, edited));
      }
    }
  });
}

function contract(pages, seed, editedPage = -1) {
  return docx(Array.from({ length: pages }, (_, index) => page(seed + index, index === editedPage)).join(''));
}

/** A heading, ten paragraphs of three runs, and a table of five rows. */
function page(number, isEdited) {
  const words = (from, length) =>
    Array.from({ length }, (_, index) => WORDS[(number + from * index + index ** 2) % WORDS.length]).join(' ');
  const clause = (index) =>
    paragraph(
      run(`${number}.${index} ${words(index, 20)} `) +
        run(words(index + 1, 3), '<w:b/>') +
        run(` ${words(index + 2, 20)}.`),
    );
  const row = (index) => {
    const cells = [words(index, 2), index + 1, 1238 + 7 * number + index + (isEdited && index === 2 ? 50 : 0)];
    return `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(String(cell))}</w:tc>`).join('')}</w:tr>`;
  };
  const times = (length, make) => Array.from({ length }, (_, index) => make(index)).join('');
  const grid = `<w:tblGrid>${'<w:gridCol w:w="3000"/>'.repeat(3)}</w:tblGrid>`;
  const heading = paragraph(`Section ${number}`, '<w:pageBreakBefore/><w:outlineLvl w:val="0"/>');
  return `${heading}${times(10, clause)}<w:tbl>${grid}${times(5, row)}</w:tbl>${paragraph('Signed')}`;
}
