// Edits one operator of a real page at a time, until COUNT edits show in MuPDF. check.mjs then judges the product.
// Usage: node scripts/edits/make.mjs SOURCE_FOLDER OUT_FOLDER COUNT SEED
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { importSource } from '../import-source.mjs';
import { GRAPHICS_EDITS } from './graphics-edits.mjs';
import { draw, shows } from './mupdf.mjs';
import { cutPage, describeFile, writeEdit } from './pages.mjs';
import { readPaintings } from './paintings.mjs';
import { sourceOf } from './splices.mjs';
import { TEXT_EDITS } from './text-edits.mjs';

/**
 * Each kind of edit has `fits(painting, page)`, `edit(painting, pick, page)` that gives a splice, and the region kinds
 * that are true `causes` of it. Where it `moves` edges, it shows only if one went further than a pixel at 150 dpi.
 */
const KINDS = { ...GRAPHICS_EDITS, ...TEXT_EDITS };
const PAGES_PER_FILE = 3;
/** In square points: twice A3. */
const LARGEST_PAGE = 2_010_000;
/** So many edits that do not show count as one that does, so that a kind which seldom shows cannot take all the time. */
const TRIES = 3;

const [sourceFolder, folder, count, seed] = process.argv.slice(2);
if (!/^\d+$/.test(count) || !/^\d+$/.test(seed)) {
  console.error('Usage: node scripts/edits/make.mjs SOURCE_FOLDER OUT_FOLDER COUNT SEED');
  process.exit(2);
}
const { seeded } = await importSource(fileURLToPath(new URL('../../test/support/pdf.ts', import.meta.url)));
const random = seeded(Number(seed));
const pick = (items) => items[Math.floor(random() * items.length)];

mkdirSync(folder, { recursive: true });
const pages = readdirSync(sourceFolder, { recursive: true })
  .filter((name) => /\.pdf$/i.test(name))
  .sort()
  .flatMap((name, index) => unlessRefused(name, () => cutPages(name, index)) ?? []);
const kinds = Object.entries(KINDS)
  .map(([name, kind]) => ({
    ...kind,
    name,
    spent: 0,
    pages: pages.filter((page) => page.paintings.some((painting) => kind.fits(painting, page))),
  }))
  .filter((kind) => kind.pages.length > 0);
const edits = [];
const tried = new Set();

for (let missing = Number(count); missing > 0; missing = count - edits.filter(({ look }) => look === 'shows').length) {
  if (kinds.length === 0 || kinds.every(({ spent }) => spent > TRIES * count)) {
    console.error(`The pages in ${sourceFolder} give too few edits that show. Add files, or lower the count.`);
    process.exitCode = 1;
    break;
  }
  for (const [page, planned] of plan(missing)) editPage(page, planned);
}
for (const page of pages) if (!edits.some(({ original }) => original === basename(page.path))) rmSync(page.path);
writeFileSync(join(folder, 'index.json'), `[\n${edits.map((edit) => JSON.stringify(edit)).join(',\n')}\n]\n`);
console.log(`${edits.length} edits of ${new Set(edits.map(({ original }) => original)).size} pages are in ${folder}`);

/** Real folders hold files that the outside tools cannot read. */
function unlessRefused(name, work) {
  try {
    return work();
  } catch (error) {
    console.error(`left out ${name}: ${`${error.stderr || error.message}`.trim().split('\n').at(-1)}`);
  }
}

function cutPages(name, index) {
  const source = join(sourceFolder, name);
  const { pages: total, writer } = describeFile(source);
  const numbers = new Set(Array.from({ length: PAGES_PER_FILE }, () => 1 + Math.floor(random() * total)));
  return [...numbers].map((number) => {
    const page = cutPage(source, number, join(folder, `file${index + 1}-page${number}.pdf`));
    const [left, bottom, right, top] = page.box;
    const isTooLarge = Math.abs((right - left) * (top - bottom)) * page.unit ** 2 > LARGEST_PAGE;
    return Object.assign(page, {
      source: name,
      number,
      writer,
      uses: 0,
      paintings: isTooLarge ? [] : readPaintings(page),
    });
  });
}

/** The kinds to try on each page, so that its original is drawn once for them all. */
function plan(size) {
  const planned = new Map();
  const writers = new Map();
  for (const { writer } of pages) writers.set(writer, (writers.get(writer) ?? 0) + 1);
  // Rare writers, rare features and pages not yet used are likelier.
  const weight = ({ features, writer, uses }) => (1 + features.length) / Math.sqrt(writers.get(writer)) / (1 + uses);
  for (let turn = 0; turn < size; turn++) {
    const kind = kinds.reduce((least, other) => (other.spent < least.spent ? other : least));
    let ticket = random() * kind.pages.reduce((sum, page) => sum + weight(page), 0);
    const page = kind.pages.find((candidate) => {
      ticket -= weight(candidate);
      return ticket <= 0;
    });
    kind.spent++;
    page.uses++;
    planned.set(page, [...(planned.get(page) ?? []), kind]);
  }
  return planned;
}

function editPage(page, planned) {
  const original = unlessRefused(page.source, () => draw(page.path, 150));
  for (const kind of planned) {
    const look = original && unlessRefused(`an edit of ${page.source}`, () => makeEdit(page, kind, original));
    if (look !== 'shows') kind.spent -= 1 - 1 / TRIES;
  }
}

/** An edit `shows`, is `equal` at 300 dpi, or is `faint`: between the two, where either verdict is right. */
function makeEdit(page, kind, original) {
  const splice = kind.edit(pick(page.paintings.filter((painting) => kind.fits(painting, page))), pick, page);
  // A matrix that flattens everything has no unit to measure an edit in.
  if (!splice || /NaN|Infinity/.test(splice.text)) return undefined;
  const key = JSON.stringify([page.path, splice.stream.id, splice.start, splice.text, splice.resource]);
  if (tried.has(key)) return undefined;
  tried.add(key);

  const path = join(folder, `edit${tried.size}.pdf`);
  writeEdit(page, splice, path);
  const edited = draw(path, 150);
  let look = shows(original, edited, kind.moves ? 1 : 0) ? 'shows' : 'faint';
  if (original.pixels.equals(edited.pixels)) {
    page.digest ??= digestAt300(page.path);
    if (page.digest === digestAt300(path)) look = 'equal';
  }
  edits.push({
    original: basename(page.path),
    candidate: basename(path),
    look,
    kind: kind.name,
    causes: kind.causes,
    before: shorten(sourceOf(splice)),
    after: shorten(splice.text),
    resource: splice.resource,
    stream: splice.stream.id,
    offset: splice.start,
    inForm: splice.stream !== page.stream,
    source: page.source,
    page: page.number,
    writer: page.writer,
    features: page.features,
  });
  return look;
}

function digestAt300(path) {
  return createHash('sha1').update(draw(path, 300).pixels).digest('hex');
}

function shorten(content) {
  const line = content.replace(/\s+/g, ' ').replace(/[^ -~]/g, '?');
  return line.length > 80 ? `${line.slice(0, 50)} … ${line.slice(-25)}` : line;
}
