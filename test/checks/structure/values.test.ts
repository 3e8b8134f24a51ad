import { expect, test } from 'vitest';
import { decodeText } from '../../../src/document/pdf/objects/objects.js';
import { add, OBJECTS, taggedPdf } from './fixture.js';
import { brief, compare, sectionOf, snapshotOf } from './support.js';

const snapshot = (...edits) => snapshotOf(taggedPdf(...edits));

test('no two bytes of a string read alike', () => {
  expect(new Set(Array.from({ length: 256 }, (_, byte) => decodeText(Uint8Array.of(65, byte)))).size).toBe(256);
});

test.each([
  ['feff001b6465001b0041001b656e4742001b0042', 'AB'],
  ['fffe1b0064651b004100', 'A'],
  ['efbbbf1b64651bc3a4', 'ä'],
  ['feff001b0041', '\x1bA'],
  ['feffd83dde0041', '😀A'],
  ['efbbbfe4', 'ï»¿ä'],
  ['a08d', '€“'],
])('the string <%s> reads as %j', (hex, text) => {
  expect(decodeText(Buffer.from(hex, 'hex'))).toBe(text);
});

const utf32 = (text) => Buffer.from(Uint32Array.from(text, (each) => each.codePointAt(0)).buffer);
test.each([
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
  ['UTF-32LE', utf32],
  ['UTF-32BE', (text) => utf32(text).swap32()],
  ['UTF-8', (text) => Buffer.from(text)],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('XMP may be %s, with or without a mark', async (_, encode) => {
  for (const mark of ['', '\ufeff', '\r\n']) {
    const packet = encode(mark + OBJECTS.xmp[1].replace('Harvest', 'Äpfel')).toString('latin1');
    expect(sectionOf(await snapshot(['xmp', ['', packet]]), 'document')).toContain('xmp-title "Äpfel report"');
  }
});

test.each([
  add('info', '/ModDate null'),
  add('note', '/IRT @nothing'),
  add('tick', '/T null'),
  add('apples', '/A << /Scope null >>'),
  add('issued', '/MCID null /Obj null'),
  ['tree', '/Lead', '/Other null /Lead'],
  ['catalog', '/CO [', '/CO [@nothing '],
  add('page1', '/AF [null]'),
  add('note', '/Open false /RT /R'),
])('a null or a default is as good as no entry: %s %s %s', async (...edit) => {
  expect(await snapshot(edit, ['nothing', 'null'])).toBe(await snapshot());
});

test('a nested value is compared to its end, even if it has loops and shares its parts', async () => {
  const chain = (end) => [
    add('signed', '/Lock @n0'),
    ...Array.from({ length: 60 }, (_, n) => [`n${n}`, `<< /A @n${n + 1} /B @n${n + 1} /Top @n0 >>`]),
    ['n60', end],
  ];
  const result = compare(await snapshot(...chain('(a)')), await snapshot(...chain('(b)')));
  expect(brief(result)).toEqual(['fields changed field "approval"']);
});

test('a colour profile counts, but not the date in its header', async () => {
  const withProfile = (date, curve) =>
    snapshot(
      ['catalog', '(sRGB)', '(sRGB) /DestOutputProfile @profile'],
      ['profile', ['/N 3', `${date.padStart(36)}acsp${curve.padStart(200)}`]],
    );
  expect(await withProfile('2025', 'a')).toBe(await withProfile('2024', 'a'));
  expect(await withProfile('2024', 'b')).not.toBe(await withProfile('2024', 'a'));
});

test("a language's case harms nobody, and an abbreviation's expansion is recorded", async () => {
  const edited = await snapshot(['catalog', 'en-GB', 'en-gb'], ['content1', '/MCID 3', '/MCID 3 /E (Long form)']);
  expect(brief(compare(await snapshot(), edited))).toEqual(['document changed language', 'tags changed Document/P[1]']);
});
