import { describe, expect, test } from 'vitest';
import { formatCount } from '../../src/document/docx/snapshot/labels.js';
import { compare } from '../checks/structure/support.js';
import { docx, field, NAMESPACES, paragraph, picture, run, zip } from './build.js';
import { SAMPLE } from './sample.js';
import { edited, rewritten, snapshot } from './support.js';

const ORIGINAL = await snapshot(SAMPLE);
const body = async (...given) => /\[body\]\n(.*?)\n\n/s.exec(await snapshot(docx(...given)))[1];
const renamed = (change, parts) =>
  Object.fromEntries(Object.entries(parts).map(([name, data]) => [change(name), data]));
const utf16 = (xml) => Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${xml}`, 'utf16le');

test('the snapshot of the sample', () => expect(ORIGINAL).toMatchFileSnapshot('../../fixtures/structure/word.txt'));

describe('leaves no trace:', () => {
  const newNames = (text) =>
    text.replace(/(image|header|chart|item)1\./g, '$17.').replace('document.xml', 'document2.xml');
  test.each(
    Object.entries({
      compression: zip(SAMPLE, 9),
      'zip order': Object.fromEntries(Object.entries(SAMPLE).reverse()),
      'folder entries': { 'word/': '', ...SAMPLE },
      'part names': renamed(newNames, rewritten(newNames)),
      'the case of part names': renamed((name) => name.replace('styles', 'Styles'), SAMPLE),
      'absolute targets': rewritten((xml) => xml.replace('Target="styles', 'Target="/word/styles')),
      prefixes: rewritten((xml) => xml.replace(/(?<=[< /])w:/g, 'ns0:').replace('xmlns:w=', 'xmlns:ns0=')),
      'strict namespaces': rewritten((xml) =>
        xml.replace(
          /schemas.openxmlformats.org\/(wordprocessingml|drawingml|officeDocument)\/2006/g,
          'purl.oclc.org/ooxml/$1',
        ),
      ),
      units: edited('w:top="1440"', 'w:top="1in"'),
      'a byte-order mark': rewritten((xml) => `\ufeff${xml}`),
      'UTF-16': rewritten(utf16),
      'big-endian UTF-16': rewritten((xml) => utf16(xml).swap16()),
      indentation: rewritten((xml) => xml.replaceAll('><', '>\r\n  <')),
      'attribute order': rewritten((xml) => xml.replace(/ ([\w:]+="[^"]*") ([\w:]+="[^"]*")/g, ' $2 $1')),
      'character references': edited('Pears', '&#80;<![CDATA[ea]]><!-- a -->rs'),
      'split runs': rewritten((xml) =>
        xml.replace(
          /(<[wm]:r>(?:<w:rPr>(?:(?!<\/w:rPr>).)*<\/w:rPr>)?<([wm]):(t|delText|instrText)\b[^>]*>)([^<])(?=[^<])/g,
          '$1$4</$2:$3></$2:r>$1',
        ),
      ),
      'editing marks': rewritten((xml) =>
        xml
          .replace(/<w:([pr])>/g, '<w:$1 w:rsidR="00A1">')
          .replaceAll(
            '</w:r>',
            '<w:lastRenderedPageBreak/></w:r><w:proofErr w:type="spellEnd"/><w:r><w:rPr><w:b/></w:rPr></w:r>',
          )
          .replace('</w:p>', '<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/></w:p>'),
      ),
      IDs: rewritten((xml) =>
        xml
          .replace(/(?<="|rId|_Toc)(6[7-9]|7\d|8[0-5])"/g, '4$1"')
          .replaceAll('id="1" name="Figure 1"', 'id="9" name="Figure 9"'),
      ),
      'style IDs': rewritten((xml) => xml.replaceAll('"H1"', '"berschrift1"')),
      'the default style named': edited('<w:spacing w:after', '<w:pStyle w:val="Normal"/><w:spacing w:after'),
      'spellings of on': edited('<w:b/>', '<w:b w:val="true"/>', edited('<w:i/>', '<w:i w:val="1"/>')),
      dates: rewritten((xml) => xml.replaceAll('2020-01-01T', '2021-02-02T')),
      'an unused style': edited('<w:caps/>', '<w:strike/>'),
      'a simple field': edited(field('PAGE', '1'), `<w:fldSimple w:instr="PAGE">${run('1')}</w:fldSimple>`),
    }),
  )('%s', async (_, file) => {
    expect(file).not.toBe(SAMPLE);
    expect(await snapshot(file)).toBe(ORIGINAL);
  });
});

describe('reading', () => {
  test('a field within a code is part of that code, and a field may span paragraphs', async () => {
    const [begin, rest] = field('IF', 'yes').split(/(?=<w:r><w:fldChar w:fldCharType="separate")/);
    const [result, end] = rest.split(/(?=<w:r><w:fldChar w:fldCharType="end")/);
    expect(await body(paragraph(begin + field('PAGE', '2') + result) + paragraph(end))).toBe(
      'paragraph "yes"\n  field code="IF { PAGE |2}" continues=true\nparagraph ""\n  field-end',
    );
  });

  test('an inserted Word file is read in place', async () => {
    const related = [['in', 'aFChunk', 'chunk.dat', docx(paragraph('Within'))]];
    expect(await body('<w:altChunk r:id="in"/>', related)).toMatch(/^inserted-file\n.*\n {4}paragraph "Within"$/s);
  });

  test('an external picture is named and never opened', async () => {
    const related = [['out', 'image', 'file:///no/such.png']];
    expect(await body(paragraph(picture('r:link="out"')), related)).toContain('url="file:///no/such.png"');
  });

  test('list numbers are spelled as Word spells them', () => {
    const spelled = [formatCount(28, 'lowerLetter'), formatCount(1994, 'upperRoman'), formatCount(3, 'hebrew1')];
    expect(spelled).toEqual(['bb', 'MCMXCIV', 'hebrew1(3)']);
  });

  test('an edit comes with the words around it', async () => {
    expect(compare(ORIGINAL, await snapshot(edited('>120<', '>128<'))).changes).toMatchObject([
      { original: '120', candidate: '128', context: { before: 'We picked', after: 'crates on 2020-10-05 in the' } },
    ]);
  });
});

describe('ignoring', () => {
  const options = { ignoreText: [String.raw`\d{4}-\d+-\d+`] };
  const later = edited('>10-05<', '>9-7<');

  test('a pattern matches across runs, when a snapshot is taken and in a stored one', async () => {
    const masked = await snapshot(later, options);
    expect(masked).toContain('crates on ░ in');
    expect(masked).toBe(await snapshot(SAMPLE, options));
    expect(compare(ORIGINAL, masked).changes).toEqual([]);
  });

  test.each([
    ['>120<', '>128<'],
    ['<w:b/>', ''],
    ['>9-7<', '><'],
  ])('%s still counts beside a match', async (from, to) => {
    expect(compare(ORIGINAL, await snapshot(edited(from, to, later), options)).changes).toHaveLength(1);
  });

  test('a pattern hides no formatting', async () => {
    const masked = await snapshot(edited('w:val="24"', 'w:val="25"'), { ignoreText: [String.raw`\d+`] });
    expect(compare(ORIGINAL, masked).changes).toHaveLength(1);
  });

  test('a section that is left out hides its changes and no others', async () => {
    const changed = await snapshot(edited('news', 'views', later), { ignoreSections: ['headers'] });
    expect(compare(ORIGINAL, changed).changes.map(({ section }) => section)).toEqual(['body']);
  });
});

describe('damage', () => {
  const others = Object.keys(SAMPLE).filter((name) => /^(word|docProps)\/(?!document|_rels|media)/.test(name));
  const { 'word/media/image1.png': _, ...withoutImage } = SAMPLE;
  const flipped = zip(SAMPLE, 0);
  flipped[flipped.indexOf('Orchard')] ^= 1;

  test.each([
    ...others.map((name) => [name, { ...SAMPLE, [name]: SAMPLE[name].slice(0, -3) }]),
    ['image1.png is missing', withoutImage],
    ['checksum', flipped],
    ['rId99', edited('r:embed="rId82"', 'r:embed="rId99"')],
    ['DTD', edited('<w:hdr', '<!DOCTYPE a [<!ENTITY e SYSTEM "file:///no/such">]><w:hdr')],
    ['256 deep', edited('<total>', `${'<a>'.repeat(300)}${'</a>'.repeat(300)}<total>`)],
  ])('cannot pass, even against itself: %s', async (reason, file) => {
    const text = await snapshot(file);
    expect(compare(text, text).problems).toEqual([{ level: null, message: expect.stringContaining(reason) }]);
  });

  const compound = (name) => Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(name, 'utf16le')]);
  /** The size that the zip's directory gives for the last part. */
  const declaring = (size) => {
    const bytes = zip(Object.fromEntries(Object.entries(SAMPLE).sort(([a]) => (a === 'word/document.xml' ? 1 : -1))));
    bytes.writeUInt32LE(size, bytes.lastIndexOf('word/document.xml') - 22);
    return bytes;
  };

  test.each([
    ['password-required', 'is an encrypted', () => compound('EncryptedPackage')],
    ['not-a-pdf', 'such as .doc', () => compound('WordDocument')],
    ['not-a-pdf', 'not a Word file', () => Buffer.from('<html>')],
    ['not-a-pdf', 'no Word document', () => ({ 'a.txt': 'a' })],
    ['empty-file', 'is empty', () => Buffer.of()],
    ['damaged-file', 'cut short', () => zip(SAMPLE).subarray(0, 900)],
    ['damaged-file', 'twice', () => ({ ...SAMPLE, 'word/Document.xml': '' })],
    ['damaged-file', 'document.xml is not valid XML', () => edited('</w:body>', '')],
    ['damaged-file', 'cannot be unpacked', () => declaring(100)],
    ['limit-exceeded', '512 MiB', () => declaring(2 ** 30)],
    [
      'limit-exceeded',
      '10,000 parts',
      () => Object.fromEntries(Array.from({ length: 10_001 }, (_, at) => [`p${at}`, ''])),
    ],
    [
      'limit-exceeded',
      'XML tags',
      () => ({ ...SAMPLE, 'word/document.xml': `<a ${NAMESPACES}>${'<a/>'.repeat(4_000_000)}</a>` }),
    ],
  ])('is refused as %s: %s', async (code, cause, make) => {
    await expect(snapshot(make())).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  });
});
