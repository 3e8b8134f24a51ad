import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { makePdf, stream, text } from '../support/pdf.js';
import { slips, throughGhostscript, verdicts } from '../support/samples.js';

const DATE = String.raw`\d+ (May|September)`;
const [SHORT, LONG] = ['1 May', '21 September'];

const line = (words, font = 'F1') => text(words, 20, 60, 11, font);
const between = (content, above = 'gypsy jugs hang quietly by') =>
  text(above, 20, 72, 11) + content + text('Little hills build tall kilns', 20, 48, 11);
/** In Courier, whose characters are 6 pt wide. `share` is 1 for a right-aligned line. */
const aligned = (words, share) => text(words, 10 + share * (280 - 6 * words.length), 60, 10, 'F3');
const justified = (words) =>
  `q ${(280 - 6 * words.length) / (words.split(' ').length - 1)} Tw ${text(words, 10, 60, 10, 'F3')} Q `;
const inParts = (...parts) => `BT /F1 11 Tf 20 60 Td ${parts.join(' ')} ET `;

const HELVETICA = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';
const CELL = 'q 0.9 g 10 50 m 150 50 l 160 60 160 70 150 80 c 10 80 l f Q';
const pictured = (level) => `q 6 0 0 4 40 61 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID e0${level}> EI Q `;

const IGNORED = {
  'at the end of a line': (date) => between(line(`Issued ${date}`)),
  'that pushes its line': (date) => between(line(`Issued ${date}, payable at once`)),
  'in italics and brackets': (date) => between(line(`Issued (${date}) off`, 'F5')),
  'inside a word': (date) => between(line(`Printed:${date}/final copy`, 'F2')),
  'in a right-aligned line': (date) => between(aligned(`Issued ${date} at noon`, 1)),
  'twice in a centred line': (date) => between(aligned(`From ${date} to ${date}.`, 0.5)),
  'in a justified line': (date) => between(justified(`It was sent on ${date} to the big yard`)),
  'with an underline': (date) => `${aligned(`On ${date} due`, 0)} 28 58 ${6 * date.length} 0.5 re f`,
  'in a coloured cell': (date) =>
    `1 0.8 0.5 rg 18 56 150 14 re B 0 g ${line(`${date} noon`)} ${text('12.50', 172, 60, 11)}`,
  'over a dotted rule': (date) => `${line(date)} [1 2] 0 d 10 55.5 m 200 55.5 l S`,
  'in a tight clip': (date) => `q 19 59 150 10 re W n ${line(`On ${date} by us`)} Q`,
  'on stripes': (date) => `0.8 G 30 w [3 3] 0 d 0 64 m 300 64 l S ${line(date)}`,
  'at an angle': (date) =>
    `${line('Upright words')} 0.94 0.342 -0.342 0.94 20 40 cm ${text(`On ${date}, by us`, 0, 0)}`,
  'up the margin': (date) => `${line('Upright words')} 0 1 -1 0 280 5 cm ${text(`On ${date} by us`, 0, 0, 9)}`,
};

const CAUGHT = {
  'the next character changed': [line(`On ${SHORT}, due`), line(`On ${LONG}. due`)],
  'the character before changed': [line(`On:${SHORT} due`), line(`On;${LONG} due`)],
  'the next character turned red': [line(`On ${SHORT},`), inParts(`(On ${LONG}) Tj 1 0 0 rg (,) Tj`)],
  'a pushed word turned red': [line(`On ${SHORT} due`), inParts(`(On ${LONG} ) Tj 0.7 0 0 rg (due) Tj`)],
  'a pushed word moved further': [line(`On ${SHORT} due now`), inParts(`[(On ${LONG} due ) -150 (now)] TJ`)],
  'the pushed words spread a little each': [
    line(`${SHORT} is to be the day`),
    `0.25 Tw ${line(`${LONG} is to be the day`)}`,
  ],
  'the words after a date of the same length moved': [line('1 May due'), inParts('[(2 May ) -80 (due)] TJ')],
  'a pushed word changed': [line(`On ${SHORT} pay 1238`), line(`On ${LONG} pay 1288`)],
  'a mark lies where the longer date was': [line(`On ${LONG}`), `${line(`On ${SHORT}`)} 80 62 2 2 re f`],
  'a mark lies just above': [line(`On ${SHORT}`), `${line(`On ${LONG}`)} 45 72 2 2 re f`],
  'a mark lies in a justified space': [
    `${justified(`It was sent on ${SHORT} to the big yard`)} 27.5 62 1 1 re f`,
    justified(`It was sent on ${LONG} to the big yard`),
  ],
  'the line above changed': [between(line(SHORT)), between(line(LONG), 'gvpsy jugs hang quietly by')],
  'its cell changed colour': [
    `0.9 g 18 56 150 14 re f 0 g ${line(SHORT)}`,
    `0.8 g 18 56 150 14 re f 0 g ${line(LONG)}`,
  ],
  'the whole line moved': [line(`On ${SHORT} due`), text(`On ${LONG} due`, 24, 60, 11)],
  'the date vanished': [line(`On ${SHORT}`), line('On')],
  'the date appeared': [line('On'), line(`On ${LONG}`)],
  'the date turned white': [line(`On ${SHORT}`), inParts(`(On ) Tj 1 g (${LONG}) Tj`)],
  'the date is invisible': [line(`On ${SHORT}`), inParts(`(On ) Tj 3 Tr (${LONG}) Tj`)],
  'the date was painted over': [line(SHORT), `${line(LONG)} 1 g 18 55 90 16 re f`],
  'the date went under its cell': [`${CELL} ${line(SHORT)}`, `${line(LONG)} ${CELL}`],
  'the date is cut off by its clip': [SHORT, LONG].map((date) => `0 0 60 120 re W n ${line(date)}`),
  'a pushed word is cut off by its clip': [SHORT, LONG].map((date) => `0 0 95 120 re W n ${line(`${date} due`)}`),
  'a pushed word turned italic': [line(`${SHORT} due`), inParts(`(${LONG} ) Tj /F5 11 Tf (due) Tj`)],
  'a tight clip now takes the top of the date': [
    `19 59 150 10 re W n ${line(SHORT)}`,
    `19 59 150 5 re W n ${line(LONG)}`,
  ],
  'the date is smaller': [line(SHORT), text(LONG, 20, 60, 10)],
  'the date has another font': [line(SHORT), line(LONG, 'F2')],
  'the date kept neither an end nor its middle': [line(LONG), text(SHORT, 25, 60, 11)],
  'a rule through the date got shorter': [`${line(LONG)} 0 63 60 1 re f`, `${line('22 September')} 0 63 50 1 re f`],
  'the image behind the date changed there': [pictured('c0') + line(LONG), pictured('60') + line('22 September')],
  'the date went to another line': [line(SHORT), text(LONG, 20, 30, 11)],
};

async function judge(names, original, candidate, options = {}) {
  const report = await comparePdfs(original, candidate, { ignoreText: [DATE], ...options });
  return Object.fromEntries(names.map((name, index) => [name, report.results[index].verdict]));
}

const all = (names, verdict) => Object.fromEntries(names.map((name) => [name, verdict]));
const dated = (date, entries = '', wrap = (content) => content) =>
  slips(
    Object.values(IGNORED).map((make) => wrap(make(date))),
    entries,
  );

test.each([
  ['grows', () => [dated(SHORT), dated(LONG)], { strictText: true }],
  ['shrinks in a file that Ghostscript rewrote', () => [dated(LONG), throughGhostscript(dated(SHORT))], {}],
  ['grows on a rotated page', () => [dated(SHORT, '/Rotate 90'), dated(LONG, '/Rotate 90')], {}],
  ['grows, in the text check alone', () => [dated(SHORT), dated(LONG)], { checks: ['text'] }],
  ['grows, in the pixel check alone', () => [dated(SHORT), dated(LONG)], { checks: ['pixels'], dpi: 200 }],
])('a date that %s is ignored', async (_, make, options) => {
  const names = Object.keys(IGNORED);
  expect(await judge(names, ...make(), options)).toEqual(all(names, 'PASS'));
});

test.each([{}, { checks: ['pixels'] }])('a change beside a date fails with %o', async (options) => {
  const names = Object.keys(CAUGHT);
  const [original, candidate] = [0, 1].map((side) => slips(Object.values(CAUGHT).map((pages) => pages[side])));
  expect(await judge(names, original, candidate, options)).toEqual(all(names, 'FAIL'));
});

test('a date is ignored on a page that --align moves back', async () => {
  const make = IGNORED['that pushes its line'];
  const report = await comparePdfs(slips([make(SHORT)]), slips([`1 0 0 1 1.44 -0.96 cm ${make(LONG)}`]), {
    ignoreText: [DATE],
    align: 4,
  });
  expect(report.results[0]).toMatchObject({ verdict: 'PASS', shift_x: -3, shift_y: -2 });
});

test.each(['exact', 'ssim'])('a date is ignored under the %s rule', async (rule) => {
  const [original, candidate] = [SHORT, LONG].map((date) => slips([between(line(`Issued ${date}, by van`))]));
  expect(verdicts(await comparePdfs(original, candidate, { ignoreText: [DATE], rule }))).toEqual(['PASS']);
});

test('the report says what was masked, and names only the change beside it', async () => {
  const [original, candidate] = CAUGHT['a pushed word changed'].map((content) => slips([content]));
  const [result] = (await comparePdfs(original, candidate, { ignoreText: [DATE] })).results;
  expect(result.masks).toMatchObject([{ source: DATE, text: { original: SHORT, candidate: LONG } }]);
  expect(result.text_changes).toMatchObject([{ original: '1238', candidate: '1288' }]);
  expect(result.regions).toHaveLength(1);
  // The changed digit lies 39 pt further along in the candidate.
  expect(result.regions[0].box.width).toBeGreaterThan(39);
});

test('a match runs over a wrapped line or a tab, but not over the end of a short line', async () => {
  const pages = (day, month) => [
    line(`The goods were all sent to you on ${day}`) + text(`${month} by the usual van`, 20, 47, 11),
    line(day) + text(month, 100, 60, 11),
    line(`Invoice ${day}`) + text(month, 20, 47, 11),
  ];
  const report = await comparePdfs(slips(pages('1', 'May')), slips(pages('21', 'September')), { ignoreText: [DATE] });
  expect(verdicts(report)).toEqual(['PASS', 'PASS', 'FAIL']);
});

test('a match runs through a change of size within a word', async () => {
  const pdf = (day) => slips([inParts(`(Due ${day}) Tj /F1 7 Tf 3 Ts (th) Tj /F1 11 Tf 0 Ts ( at noon) Tj`)]);
  expect(verdicts(await comparePdfs(pdf(4), pdf(28), { ignoreText: ['\\d+th'] }))).toEqual(['PASS']);
});

test('a pattern that takes the rest of a line leaves the next column and the next line', async () => {
  const page = (date, beside, below) => line(`Date: ${date}`) + text(beside, 200, 60, 11) + text(below, 20, 47, 11);
  const original = slips([1, 2, 3].map(() => page(SHORT, 'Paid', 'Paid')));
  const candidate = slips([page(LONG, 'Paid', 'Paid'), page(LONG, 'Void', 'Paid'), page(LONG, 'Paid', 'Void')]);
  expect(verdicts(await comparePdfs(original, candidate, { ignoreText: ['Date: .*'] }))).toEqual([
    'PASS',
    'FAIL',
    'FAIL',
  ]);
});

test('a pattern that matched nothing is reported, and one that matched on a skipped page is not', async () => {
  const pdf = (first) => slips([line(first), line('Two'), line('Three'), line(`On ${SHORT}`)]);
  const ignoreText = [DATE, 'x*', 'Nowhere'];
  for (const first of ['One', 'Uno']) {
    const report = await comparePdfs(pdf('One'), pdf(first), { ignoreText });
    expect(report.passed).toBe(first === 'One');
    expect(report.notes).toEqual(
      ['x*', 'Nowhere'].map((source) => `--ignore-text "${source}" matched nothing on the pages compared.`),
    );
  }
});

test('a date is ignored in what only prints, and the words beside it are not', async () => {
  const pdf = (words) =>
    makePdf(
      [
        {
          content: line('Shown'),
          entries: '/Annots [<< /Subtype /Stamp /F 36 /Rect [0 100 200 130] /AP << /N 3 0 R >> >>]',
        },
      ],
      {
        objects: [
          stream(text(words, 5, 5), `/Subtype /Form /BBox [0 0 200 30] /Resources << /Font << /F1 ${HELVETICA} >> >>`),
        ],
      },
    );
  const compare = (words) => comparePdfs(pdf(`Printed ${SHORT} by Ann`), pdf(words), { ignoreText: [DATE] });
  expect(await compare(`Printed ${LONG} by Ann`)).toMatchObject({ passed: true, notes: [] });
  expect((await compare(`Printed ${LONG} by Amy`)).results[0].regions).toMatchObject([
    { values: { original: 'Ann', candidate: 'Amy' } },
  ]);
});

test.each([
  ['under a stale appearance', '/AP << /N 3 0 R >>', ''],
  ['that Poppler lays out', '/DA (/Helv 11 Tf 0 g)', '/NeedAppearances true'],
])('a date is ignored in the value of a field %s, and the rest of it is not', async (_, look, form) => {
  const field = (value) => `<< /Subtype /Widget /FT /Tx /T (due) /V (${value}) /F 4 /Rect [20 20 220 40] ${look} >>`;
  const pdf = (value) =>
    makePdf([{ content: line('Shown'), entries: '/Annots [4 0 R]' }], {
      objects: [stream('', '/Subtype /Form /BBox [0 0 200 20]'), field(value)],
      catalog: `/AcroForm << /Fields [4 0 R] ${form} /DR << /Font << /Helv ${HELVETICA} >> >> >>`,
    });
  const passes = async (value) =>
    (await comparePdfs(pdf(`On ${SHORT}, by van`), pdf(value), { ignoreText: [DATE] })).passed;
  expect([await passes(`On ${LONG}, by van`), await passes(`On ${LONG}, by vat`)]).toEqual([true, false]);
});

test('a pattern that backtracks without end is refused', async () => {
  const pdf = (end) => slips([text(`${'a'.repeat(50)}${end}`, 5, 60, 8)]);
  await expect(comparePdfs(pdf('!'), pdf('?'), { ignoreText: ['^(a+)+$'] })).rejects.toMatchObject({
    code: 'bad-option',
    message: expect.stringContaining('"^(a+)+$" was still searching'),
  });
});
