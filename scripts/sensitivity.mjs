// Prints the smallest change of each kind that the default rule catches at every placement. Run it after a build.
import { comparePdfs } from 'pdf-perceptual-compare';
import { importSource } from './import-source.mjs';

const { makePdf, seeded, text } = await importSource('test/support/pdf.ts');
const PLACEMENTS = 12;
const SIZES = [6, 5, 4, 3, 2.5, 2];
const LEVELS = [38, 26, 18, 13, 10, 8, 6, 5, 4, 3];

const words = (before, after) => (size, changed, font) => text(changed ? after : before, 0, 0, size, font);
const rule = (width, grey = 0) => `${grey} G ${width} w 0 0 m 80 0 l S`;

/** Each kind has its amounts, largest first, and draws a mark at the origin with or without the change. */
const KINDS = [
  ['6 → 8, in type of', 'pt', SIZES, words('1265', '1285')],
  ['full stop → comma, in type of', 'pt', SIZES, words('1.238', '1,238')],
  ['é → è, in type of', 'pt', SIZES, words('caf\xe9', 'caf\xe8')],
  [
    'a word moved right by',
    'pt',
    [1, 0.8, 0.6, 0.5, 0.4],
    (by, changed, font) => text('Signed', changed * by, 0, 9, font),
  ],
  [
    'a word moved up by',
    'pt',
    [1, 0.8, 0.6, 0.5, 0.4],
    (by, changed, font) => text('Signed', 0, changed * by, 9, font),
  ],
  ['a 0.5 pt rule widened by', 'pt', [1, 0.75, 0.5, 0.4, 0.25], (by, changed) => rule(0.5 + changed * by)],
  ['a black hairline lost, of', 'pt', [0.25, 0.1, 0.05, 0.02], (width, changed) => (changed ? '' : rule(width))],
  [
    'a black square added, of',
    'pt',
    [1, 0.7, 0.5, 0.4, 0.3, 0.2],
    (edge, changed) => (changed ? `0 0 ${edge} ${edge} re f` : ''),
  ],
  [
    '9 pt black text lightened by',
    'levels',
    LEVELS,
    (by, changed, font) => `${(changed * by) / 255} g ${text('Signed', 0, 0, 9, font)}`,
  ],
  ['a 6 pt fill on white, darker by', 'levels', LEVELS, (by, changed) => `${1 - (changed * by) / 255} g 0 0 6 6 re f`],
];

console.log('| change | smallest caught |\n|---|---|');
for (const [name, unit, amounts, draw] of KINDS) {
  let smallest;
  for (const amount of amounts) {
    if (!(await alwaysCaught((changed, font) => draw(amount, changed, font)))) break;
    smallest = amount;
  }
  console.log(`| ${name} | ${smallest === undefined ? `over ${amounts[0]}` : smallest} ${unit} |`);
}

/** The candidate also drifts by up to 0.05 pt, and the words are not checked, so that pixels alone must tell. */
async function alwaysCaught(draw) {
  const random = seeded(1);
  const places = Array.from({ length: PLACEMENTS }, () => [20 + random(), 20 + random(), 0.1 * random() - 0.05]);
  const book = (changed) =>
    makePdf(
      places.map(([x, y, drift], index) => {
        const [left, bottom] = [x, y].map((at) => (at + changed * drift).toFixed(3));
        return { content: `1 0 0 1 ${left} ${bottom} cm ${draw(changed, `F${1 + (index % 3)}`)}`, size: [120, 50] };
      }),
    );
  return (await comparePdfs(book(0), book(1), { checks: ['pixels'] })).summary.passed_pages === 0;
}
