// Sets the display lists of the first pages of some PDFs against `mutool trace`.
// Usage: node scripts/check-lists.mjs FILE.pdf...
import { build } from 'esbuild';
import { libpdfForEsbuild } from './build/libpdf.mjs';
import { compareWithTrace } from './lists/agreement.mjs';
import { tracePages } from './lists/traced.mjs';

const FIRST_PAGES = 3;

const { outputFiles } = await build({
  entryPoints: ['src/document/pdf/listed.ts'],
  bundle: true,
  write: false,
  format: 'esm',
  platform: 'node',
  plugins: [libpdfForEsbuild],
});
const { openListed } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const totals = { unopened: 0, pages: 0, followed: 0, unplaced: 0, traced: 0, agreeing: 0, marks: 0, strays: 0 };
for (const path of process.argv.slice(2)) checkFile(path);
const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
console.log(`files that cannot be opened: ${totals.unopened}
pages followed in full: ${share(totals.followed, totals.pages)}
of those, pages with glyphs whose places are marked as unsure: ${totals.unplaced}
of the others that MuPDF traces, pages on which every mark agrees: ${share(totals.agreeing, totals.traced)}
marks that agree: ${share(totals.marks - totals.strays, totals.marks)}`);

function checkFile(path) {
  const file = attempt(path, () => openListed({ path }));
  if (!file) totals.unopened++;
  const traces = file && tracePages(path, FIRST_PAGES);
  for (const [index, page] of file?.tree.pages.slice(0, FIRST_PAGES).entries() ?? []) {
    const where = `${path}, page ${index + 1}`;
    const list = attempt(where, () => file.lists.read(page).list);
    totals.pages++;
    if (list?.gaps.length === 0) checkPage(where, list, traces[index]);
    else if (list) console.log(`${where}: ${list.gaps.join('; ')}`);
  }
}

function checkPage(where, list, traced) {
  totals.followed++;
  if (list.items.some(({ glyphs }) => glyphs?.some(({ placed }) => !placed))) {
    totals.unplaced++;
    return;
  }
  if (!traced) return;
  const { count, strays } = compareWithTrace(list, traced);
  totals.traced++;
  totals.marks += count;
  totals.strays += strays.length;
  if (strays.length === 0) totals.agreeing++;
  else console.log(`${where}: ${strays.length} of ${count} marks differ`);
  for (const side of ['list', 'MuPDF']) {
    const stray = strays.find((each) => each.side === side);
    if (stray) console.log(`  ${side}, ${stray.property}: ${JSON.stringify(stray.mark, rounded)}`);
  }
}

function rounded(key, value) {
  if (key === 'clips') return undefined;
  return typeof value === 'number' ? Number(value.toFixed(3)) : value;
}

function attempt(where, work) {
  try {
    return work();
  } catch (error) {
    console.log(`${where}: cannot be read: ${error.message}`);
    return undefined;
  }
}
