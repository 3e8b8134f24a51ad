import { constants, deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { makePdf, stream } from '../../../support/pdf.js';
import { open, patch, rewrite } from '../support/files.js';
import { sampler } from '../support/sampler.js';
import { trueType } from '../support/truetype.js';

function damage(bytes, password) {
  const { lists, tree } = open(bytes, password);
  return lists.read(tree.pages[0]).damage;
}

const CONTENT = '0 0 9 9 re f\n'.repeat(20);
const stored = () => deflateSync(CONTENT, { level: 0 });
const flate = (data) => `/Filter [/ASCIIHexDecode /FlateDecode]|${data.toString('hex')}>`;
const asContent = (data) => ['[4 0 R]', '[24 0 R]', '|150 180 9 9 re f', flate(data)];
const withFont = (file) => ['/Times-Roman', `/Times-Roman /FontDescriptor << /FontFile2 ${file} >>`];
const FONT = trueType([{ height: 700 }]);

describe('damage is found in', () => {
  test.each([
    ['dangling content', ['[4 0 R]', '[4 0 R 99 0 R]'], 'The content of the page is missing.'],
    ['null content', ['[4 0 R]', '24 0 R', '|150 180 9 9 re f', 'null'], 'The content of the page is missing.'],
    ['truncated content', asContent(stored().subarray(0, 99)), 'The content of the page is cut short.'],
    ['altered content', asContent(stored().fill('8', 11, 12)), 'The content of the page has corrupt data.'],
    [
      'content that is not Flate',
      asContent(Buffer.from('\xff'.repeat(9), 'latin1')),
      'The content of the page has corrupt data.',
    ],
    ['a dangling image', ['/Im1 7 0 R', '/Im1 99 0 R'], 'XObject "Im1" is missing.'],
    ['a short image', ['|Az', '|A'], 'Image "Im1" is cut short.'],
    ['an empty image', ['|Az', '|'], 'Image "Im1" has no data.'],
    ['an image with too few components', ['/DeviceGray /SMask', '/DeviceRGB /SMask'], 'Image "Im1" is cut short.'],
    ["an image's short mask", ['|zy', '|z'], 'The mask of image "Im1" is cut short.'],
    ['a short inline image', ['/H 1 /BPC 8 /CS /G', '/H 9 /BPC 8 /CS /G'], 'An inline image is cut short.'],
    ['a dangling font', ['/F1 6 0 R', '/F1 99 0 R'], 'Font "F1" is missing.'],
    [
      'a font that only a form uses',
      ['/Courier', '/Courier /FontDescriptor << /FontFile 99 0 R >>'],
      'Font "F2" is missing.',
    ],
    ['a truncated pattern', ['|0 0 3 3 re f', flate(stored().subarray(0, 99))], 'Pattern "Tiles" is cut short.'],
    ['a dangling shading', ['/Ramp <<', '/Ramp 99 0 R /Other <<'], 'Shading "Ramp" is missing.'],
    ['a dangling soft mask', ['/G 20 0 R', '/G 99 0 R'], 'The soft mask of "Masked" is missing.'],
    ['a dangling Type 3 glyph', ['/a 10 0 R', '/a 99 0 R'], 'A glyph of font "T3" is missing.'],
    ['a dangling appearance', ['/On 17 0 R', '/On 99 0 R'], 'The appearance of an annotation is missing.'],
    [
      'an image with control characters in its name',
      ['/Im1 7', '/#1bc 99', '/Im1 Do', '/#1bc Do'],
      'XObject "\\u001bc" is missing.',
    ],
  ])('%s', (_, edits, sentence) => {
    expect(damage(sampler(...edits))).toEqual([sentence]);
  });

  test('a font whose outlines are cut off', () => {
    const file = (data) => sampler(...withFont('24 0 R'), '|150 180 9 9 re f', flate(deflateSync(data)));
    expect(damage(file(FONT))).toEqual([]);
    expect(damage(file(FONT.subarray(0, 180)))).toContain('Font "F1" is cut short.');
  });

  test('an encrypted file', () => {
    const encrypted = rewrite(sampler('|Az', '|A'), 'qpdf --encrypt user owner 256 --');
    expect(damage(encrypted, 'user')).toEqual(['Image "Im1" is cut short.']);
  });

  test('predicted rows, whose tags are no samples', () => {
    const file = (...bytes) => {
      const parameters = '/DecodeParms [null << /Predictor 15 /Columns 2 >>]';
      return sampler('|Az', ` ${parameters} ${flate(deflateSync(Buffer.from(bytes)))}`);
    };
    expect(damage(file(0, 1, 2))).toEqual([]);
    expect(damage(file(0, 1))).toEqual(['Image "Im1" is cut short.']);
  });

  test('JBIG2 data that ends inside a segment', () => {
    const file = (data) => sampler('|Az', ` /Filter [/AHx /JBIG2Decode]|00000000 30 00 01 00000004 ${data}>`);
    expect(damage(file('01020304'))).toEqual([]);
    expect(damage(file('0102'))).toEqual(['Image "Im1" is cut short.']);
  });
});

describe('no damage is found in', () => {
  const unfinished = deflateSync(CONTENT, { finishFlush: constants.Z_SYNC_FLUSH });
  const badFont = deflateSync(FONT);
  badFont[badFont.length - 1] ^= 1;

  test.each([
    ['a whole page', []],
    ['a page without content', ['/Contents [4 0 R]', '']],
    ['Flate data without its checksum', asContent(stored().subarray(0, -4))],
    ['Flate data that was flushed but not finished', asContent(unfinished)],
    ['a font with a wrong checksum', [...withFont('24 0 R'), '|150 180 9 9 re f', flate(badFont)]],
    ['an image that is listed but not drawn', ['|Az', '|', '/Im1 Do', '']],
    ['an image on a layer that is off', ['|Az', ' /OC 13 0 R|']],
    ['content on a layer that is off', ['|Az', '|', '/Im1 Do', '/OC /Layer BDC /Im1 Do EMC', '/Layer 12', '/Layer 13']],
    ['a font that is chosen but shows nothing', ['/F#e8 22', '/F#e8 99', '/F1 10 Tf', '/F#e8 9 Tf /F1 10 Tf']],
    ['a font for invisible text', ['/F1 6 0 R', '/F1 99 0 R', '/F1 10 Tf', '3 Tr /F1 10 Tf']],
    ['a mask that is written as null', ['/SMask 27', '/SMask 24', '|150 180 9 9 re f', 'null']],
    ['marked content whose properties are missing', ['/Layer 12', '/Layer 99']],
    ['a hidden annotation', ['/F 4 /AP << /N 17', '/F 2 /AP << /N 99']],
    ['a state that is not shown', ['/Off 10 0 R', '/Off 99 0 R']],
    [
      'an inline image with EI among its samples',
      ['/W 2 /H 1 /BPC 8 /CS /G ID 0z', '/W 8 /H 1 /BPC 8 /CS /G ID 0 EI zzz'],
    ],
    ['an inline image that NUL bytes follow', ['ID 0z EI Q', 'ID 0z EI \0Q']],
    ['a form that draws itself', ['(borrowed) Tj ET', '(borrowed) Tj ET /Fm1 Do']],
  ])('%s', (_, edits) => {
    expect(damage(sampler(...edits))).toEqual([]);
  });

  test('a file whose cross-reference table must be repaired', () => {
    expect(damage(patch(sampler(), 'startxref\n', 'startxref\n1'))).toEqual([]);
    expect(damage(patch(sampler(), '%\xe2\xe3\xcf\xd3\n', '%\xe2\xe3\xcf\xd3\n% shifts every offset\n'))).toEqual([]);
  });

  test('forms that draw each other a billion times', () => {
    const form = (number) =>
      stream('/X Do '.repeat(10), `/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X ${number} 0 R >> >>`);
    const objects = [4, 5, 6, 7, 8, 9, 10, 11, 12].map(form).concat(stream('', '/Subtype /Form'));
    expect(damage(makePdf([{ content: '/X Do', resources: '/XObject << /X 3 0 R >>' }], { objects }))).toEqual([]);
  });
});
