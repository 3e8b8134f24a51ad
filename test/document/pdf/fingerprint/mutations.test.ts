import { describe, expect, test } from 'vitest';
import { look, samePages } from '../support/files.js';
import { sampler } from '../support/sampler.js';

const CAL_RGB = '[/CalRGB << /WhitePoint [0.95 1 1.09] /Gamma [1 1 1] >>]';

const VISIBLE = {
  'a digit': ['(Total 12)', '(Total 13)'],
  'a coordinate': ['10 170 Td', '11 170 Td'],
  'an operator': ['40 190 l S', '40 190 l n'],
  'content added at the end': ['/Fm2 Do Q', '/Fm2 Do Q 0 0 9 9 re f'],
  'a further content stream': ['[4 0 R]', '[4 0 R 24 0 R]'],
  'an integer operand written with a point': ['1 J', '1.0 J'],
  'a comment that hides an operation': ['1 J 6 w', '1 J %6 w\n'],
  'the actual text of a span': ['(said)', '(told)'],
  'the data of an inline image': ['ID 0z', 'ID z0'],
  'the dictionary of an inline image': ['/CS /G ID', '/CS /G /D [1 0] ID'],
  'the inherited media box': ['[0 0 200 200] /Rotate', '[0 0 200 210] /Rotate'],
  "the page's own media box": ['/Type /Page ', '/Type /Page /MediaBox [0 0 210 200] '],
  'the crop box': ['/Type /Page ', '/Type /Page /CropBox [0 0 100 200] '],
  'the inherited crop box': ['/Count 1', '/Count 1 /CropBox [0 0 100 200]'],
  'the inherited rotation': ['/Rotate 180', '/Rotate 0'],
  'a rotation written with a point': ['/Rotate 180', '/Rotate 180.0'],
  'resources that replace the inherited ones': ['/Type /Page ', '/Type /Page /Resources << >> '],
  'the name of a font': ['/Times-Roman', '/Times-Bold'],
  'a subset tag on a standard font': ['/Courier', '/ABCDEF+Courier'],
  'the encoding of a font': ['[49 /one]', '[49 /six]'],
  'the Unicode map of a font': ['<0032>', '<0039>'],
  'the font that is chosen': ['/F1 10 Tf', '/F2 10 Tf'],
  'an escaped byte in the name of a resource': ['/F#e9 10 Tf', '/F#e8 10 Tf'],
  'a font listed under an escaped name': ['/F#e9 6 0 R', '/F#e9 22 0 R'],
  'a font that a form borrows from the page': ['/Courier', '/Symbol'],
  'a Type 3 glyph': ['0 0 8 8 re', '0 0 4 8 re'],
  'the widths of a font': ['/Widths [10]', '/Widths [30]'],
  'the samples of an image': ['|Az', '|zA'],
  'the decode array of an image': ['/SMask 27 0 R', '/SMask 27 0 R /Decode [1 0]'],
  'the soft mask of an image': ['|zy', '|z!'],
  'the filter of an image': ['/SMask 27 0 R', '/SMask 27 0 R /Filter /ASCII85Decode'],
  'a colour space that only an image names': ['(\\n\\377)', '(\\n\\100)'],
  'a bare carriage return in a string': ['(\\n\\377)', '(\r\\377)'],
  'a tint function': ['/C1 [0.25]', '/C1 [0.75]'],
  'a default colour space': ['/Palette [', `/DefaultRGB ${CAL_RGB} /Palette [`],
  'a graphics state': ['/ca 0.5', '/ca 0.8'],
  'a doubled minus sign': ['/Coords [40 0 60 0]', '/Coords [--40 0 60 0]'],
  'the content of a soft mask': ['70 90 9 9 re', '70 90 5 9 re'],
  'the kind of a soft mask': ['/S /Alpha', '/S /Luminosity'],
  'the content of a pattern': ['0 0 3 3 re', '0 0 2 3 re'],
  'the step of a pattern': ['/XStep 5', '/XStep 7'],
  'a shading': ['/Coords [40 0 60 0]', '/Coords [60 0 40 0]'],
  'the start of text in a form': ['|BT /F2', '|/F2'],
  'the group of a soft mask': ['200 200] /Group', '200 200] /Troupe'],
  'the operator that chooses a pattern': ['/Tiles scn', '/Tiles sc'],
  'the subtype of a form': ['/Form /BBox [0 0 200 86]', '/From /BBox [0 0 200 86]'],
  'the content of a form': ['(borrowed)', '(lent)'],
  'the matrix of a form': ['[1 0 0 1 0 0]', '[1 0 0 1 5 0]'],
  'the box of a form': ['[0 0 200 86]', '[0 0 20 86]'],
  "a form's own font in place of the page's": ['[0 0 200 86]', '[0 0 200 86] /Resources << /Font << /F2 6 0 R >> >>'],
  'the layer of a form': ['[0 0 200 86]', '[0 0 200 86] /OC 13 0 R'],
  'the group of a form': ['/S /Transparency /I false', ''],
  'which layer is off': ['/OFF [13 0 R]', '/OFF [12 0 R]'],
  'the base state of layers': ['/D << /OFF', '/D << /BaseState /OFF /OFF'],
  'which of two equal layers holds the content': ['/Layer 12 0 R', '/Layer 13 0 R'],
  'an annotation removed': ['[14 0 R 16', '[16'],
  'the place of an annotation': ['[10 40 30 60]', '[12 40 32 60]'],
  'the flags of an annotation': ['/F 4', '/F 2'],
  'the layer of an annotation': ['/F 4', '/F 4 /OC 13 0 R'],
  'the appearance of an annotation': ['1 1 15 15 re', '1 1 9 15 re'],
  'a resource that an appearance borrows from the page': ['/ca 0.3', '/ca 0.9'],
  'the state of an annotation': ['/AS /On', '/AS /Off'],
  "the appearance of an annotation's state": ['/On 17 0 R', '/On 10 0 R'],
  'the border of a link': ['[0 0 2]', '[0 0 0]'],
  'the contents of a free text': ['(Remark)', '(Other)'],
  'the value of a parent field': ['(Ada)', '(Bob)'],
  "the form's default appearance": ['/Helv 9 Tf', '/Helv 6 Tf'],
  "the form's default font": ['/Helvetica', '/Courier-Bold'],
  NeedAppearances: ['/Fields', '/NeedAppearances true /Fields'],
};

// Poppler draws these alike here, but not on every page or in every version.
const POSSIBLY_VISIBLE = {
  'the user unit': ['/Type /Page ', '/Type /Page /UserUnit 2 '],
  "the page's group": ['/Type /Page ', '/Type /Page /Group << /S /Transparency /CS /DeviceCMYK >> '],
  'an output intent': ['/Type /Catalog', '/Type /Catalog /OutputIntents [<< /DestOutputProfile 23 0 R >>]'],
  "the page's output intent": ['/Type /Page ', '/Type /Page /OutputIntents [<< /DestOutputProfile 23 0 R >>] '],
  'an unused graphics state that makes a form a group': ['/LW 2', '/ca 0.9'],
  'whether the form lists a field': ['[15 0 R 21 0 R]', '[21 0 R]'],
  'the order of annotations': ['14 0 R 16 0 R', '16 0 R 14 0 R'],
};

const INVISIBLE = {
  'the order of keys': ['/XStep 5 /YStep 5', '/YStep 5 /XStep 5'],
  'the spelling of numbers in objects': ['/ca 0.5', '/ca +.500', '[0 0 200 86]', '[0.0 0 200.0 086]'],
  'the spelling of content': ['6 w 10 190 m', '6.0  w\n% a comment\n+10 190. m', '(Total 12)', '<546f74616c203132>'],
  'escapes in a name': ['/F1 10 Tf', '/#461 10 Tf', '/Times-Roman', '/Times#2dRoman'],
  'where the content is split': ['1 J 6 w ', '', '[4 0 R]', '[28 0 R 4 0 R]', '|zy', '|zy\n@28 |1 J 6 w'],
  'the names of resources': ['/F1 10', '/G7 10', '/F1 6', '/G7 6', '/Im1 Do', '/X Do', '/Im1 7', '/X 7'],
  'an unused font': ['/F#e8 22 0 R', '/F#e8 6 0 R /F9 22 0 R'],
  'an unused image that is missing': ['/Im1 7 0 R', '/Im1 7 0 R /Im9 99 0 R'],
  'attributes moved to the page': [
    '/Rotate 180',
    '',
    '/Type /Page ',
    '/Type /Page /Rotate -180 /CropBox [0 0 200 200] ',
  ],
  'metadata and dates': [
    '/Type /Page ',
    '/Type /Page /Metadata 23 0 R /LastModified (D:2020) ',
    '/F 4',
    '/F 4 /M (D:2021)',
  ],
  'structure parents': [
    '/Type /Page ',
    '/Type /Page /StructParents 3 ',
    '[0 0 200 86]',
    '[0 0 200 86] /StructParent 4',
  ],
  'the target of a link': ['example.com/a', 'example.com/b'],
  'a null entry': ['/XStep 5', '/XStep 5 /Matrix null'],
};

const base = look(sampler());

describe('a fingerprint changes with', () => {
  test.each(Object.entries(VISIBLE))('%s, as the drawing does', (_, edits) => {
    expect(look(sampler(...edits))).not.toBe(base);
    expect(samePages(sampler(), sampler(...edits))).toEqual([false]);
    expect(samePages(sampler(...edits), sampler())).toEqual([false]);
  });

  test.each(Object.entries(POSSIBLY_VISIBLE))('%s', (_, edits) => {
    expect(samePages(sampler(), sampler(...edits))).toEqual([false]);
  });
});

describe('a fingerprint ignores', () => {
  test.each(Object.entries(INVISIBLE))('%s, as the drawing does', (_, edits) => {
    expect(look(sampler(...edits))).toBe(base);
    expect(samePages(sampler(), sampler(...edits))).toEqual([true]);
  });

  test('the letters of a subset tag', () => {
    expect(samePages(sampler('/Courier', '/ABCDEF+Mono'), sampler('/Courier', '/GHIJKL+Mono'))).toEqual([true]);
  });
});

describe('a key that is mostly ignored counts where Poppler reads it', () => {
  const rendition = '/Screen /A << /S /Rendition /OP 1 /AN 14 0 R >>';
  test.each([
    ['the parent of a pop-up', '/Popup', '/Parent 19 0 R'],
    ['the page of a screen', rendition, '/P 3 0 R'],
  ])('%s', (_, subtype, entry) => {
    const [a, b] = ['', entry].map((more) => sampler('/Stamp /Rect [10', `${subtype} ${more} /Rect [10`));
    expect(look(a)).not.toBe(look(b));
    expect([samePages(a, b), samePages(b, a)]).toEqual([[false], [false]]);
  });

  // Only Poppler 24.02 and later draw these differently.
  test('the name of a font that has no base font', () => {
    const named = (entries) =>
      ['Courier', 'Symbol'].map((name) => sampler('/BaseFont /Courier', `${entries} /${name}`));
    expect(samePages(...named('/Name'))).toEqual([false]);
    expect(samePages(...named('/BaseFont /Courier /Name'))).toEqual([true]);
  });
});

describe('content that takes something from where it is drawn', () => {
  test.each([
    ['Type 3 glyph', '10 0 d0'],
    ['soft mask', '70 90 9 9 re'],
  ])('is seen to change with the resource that a %s borrows', (_, start) => {
    const borrowing = [start, start.includes('d0') ? `${start} /Lent gs` : `/Lent gs ${start}`];
    const [a, b] = ['0.1', '0.9'].map((alpha) =>
      sampler(...borrowing, '/Half <<', `/Lent << /ca ${alpha} >> /Half <<`),
    );
    expect(look(a)).not.toBe(look(b));
    expect(samePages(a, b)).toEqual([false]);
  });

  test('is ambiguous in a pattern, to which Poppler may lend nothing', () => {
    const borrowing = ['0 0 3 3 re', '/Half gs 0 0 3 3 re'];
    expect(samePages(sampler(...borrowing), sampler(...borrowing, '1 J 6 w', '1 J  6 w'))).toEqual([false]);
  });

  test('is anchored in the form that inherits a pattern', () => {
    const inheriting = ['/Half gs /Fm2', '/Pattern cs /Tiles scn /Fm2', '/Group << /S /Transparency /I false >>', ''];
    const shifted = ['[0 0 200 40]', '[-1 0 199 40] /Matrix [1 0 0 1 1 0]', '|100 10', '|1 0 0 1 -1 0 cm 100 10'];
    const [a, b] = [sampler(...inheriting), sampler(...inheriting, ...shifted)];
    expect(look(a)).not.toBe(look(b));
    expect(samePages(a, b)).toEqual([false]);
  });

  test('is compared again where it borrows from another form', () => {
    const wrapped = (font) =>
      sampler(
        '110 15 20 20 re f',
        '1 0 0 1 0 -60 cm /Fm1 Do',
        '/ExtGState << /Unused',
        `/Font << /F2 ${font} >> /ExtGState << /Unused`,
      );
    expect(look(wrapped('6 0 R'))).not.toBe(look(wrapped('22 0 R')));
    expect(samePages(wrapped('6 0 R'), wrapped('22 0 R'))).toEqual([false]);
  });
});
