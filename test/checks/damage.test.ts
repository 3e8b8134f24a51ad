import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, deflateSync } from 'node:zlib';
import { CompareError, comparePdfs, exitStatus } from 'pdf-perceptual-compare';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cards, pathWith, real } from '../support/documents.js';
import { makePdf, seeded, stream, text } from '../support/pdf.js';
import { ROOT, scratch } from '../support/run.js';

const file = (name) => join(ROOT, 'fixtures/poppler-cases', `${name}.pdf`);
const drawItself = (name, options) => comparePdfs(file(name), file(name), { renderAll: true, ...options });
const verdicts = ({ results }) => results.map(({ verdict }) => verdict);

afterEach(() => vi.unstubAllEnvs());

describe('a page that lost content', () => {
  test.each([
    'content-too-few-args',
    'content-unterminated-string',
    'content-flate-garbage',
    'content-flate-truncated',
    'content-flate-bad-checksum',
    'content-unknown-filter',
    'content-missing-xobject',
    'content-missing-font-tag',
    'content-missing-pattern',
    'content-shading-no-coords',
    'content-dangling-ref',
    'content-null-object',
    'content-stderr-flood',
    'image-jpeg-garbage',
    'image-jpeg-truncated',
    'image-jpeg-scan-truncated',
    'image-empty-data',
    'image-jbig2-garbage',
    'font-embedded-garbage',
    'font-identity-unembedded',
    'font-unknown-cmap',
    'form-no-ap-no-da',
  ])('is an ERROR with a cause and a mend: %s', async (name) => {
    const report = await drawItself(name);
    expect([exitStatus(report), report.summary.failed_pages]).toEqual([2, 1]);
    expect(report.results[0]).toMatchObject({
      verdict: 'ERROR',
      reason: expect.stringMatching(/original lost content in drawing: .+; \w+/),
    });
  });

  test('passes when its source is the same, or with --allow-damaged', async () => {
    expect(verdicts(await drawItself('content-missing-xobject', { renderAll: false }))).toEqual(['PASS']);
    const { results } = await drawItself('content-missing-xobject', { allowDamaged: true });
    expect(results).toMatchObject([{ verdict: 'PASS', notes: [expect.stringMatching(/XObject/), expect.anything()] }]);
  });

  test('fails when what was drawn differs', async () => {
    expect(exitStatus(await comparePdfs(file('content-missing-xobject'), file('font-bad-tounicode')))).toBe(1);
  });

  test('is found on every page, though Poppler names a broken font only once', async () => {
    expect(verdicts(await drawItself('cache-broken-font-3pages'))).toEqual(['ERROR', 'ERROR', 'ERROR']);
  });

  test.runIf(process.platform === 'linux')('is one whose text vanished on a machine without fonts', async () => {
    vi.stubEnv('FONTCONFIG_FILE', join(scratch({ 'fonts.conf': '<fontconfig/>' }), 'fonts.conf'));
    expect(exitStatus(await comparePdfs(cards('Total 1'), cards('Total 2'), { checks: ['pixels'] }))).not.toBe(0);
  });
});

test.each(['content-stray-EMC', 'content-closepath-no-point', 'font-bad-tounicode', 'tree-harmless-dangling-annot'])(
  'a harmless message is a note: %s',
  async (name) => {
    const report = await drawItself(name);
    expect(report.passed).toBe(true);
    expect(report.results.flatMap(({ notes }) => notes).join()).toMatch(/without harm/);
  },
);

describe('a difference that Poppler does not draw', () => {
  test.each([
    ['font-glyph-absent-a', 'font-glyph-absent-b', 'FAIL'],
    ['font-unembedded-a', 'font-unembedded-b', 'ERROR'],
    ['ok-two-boxes', 'geom-userunit-2', 'FAIL(size)'],
    ['geom-cropbox', 'geom-cropbox-none', 'FAIL(size)'],
  ])('between %s and %s is a %s', async (original, candidate, verdict) => {
    expect(verdicts(await comparePdfs(file(original), file(candidate)))).toEqual([verdict]);
  });

  describe('to a glyph that it draws as nothing', () => {
    // Poppler's encoding of this font lacks the code, and other viewers draw a bracket.
    const dingbat = (y, around = '', code = '\\201') =>
      makePdf([
        {
          content: `${text('Total')} ${around.replace('TEXT', `BT /Z 12 Tf 72 ${y} Td (${code}) Tj ET`)}`,
          fonts: '/Z << /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats /FirstChar 129 /Widths [400] >>',
        },
      ]);

    test('is an ERROR that names the font, or a note with --allow-damaged', async () => {
      const pair = [dingbat(500, 'TEXT'), dingbat(505, 'TEXT')];
      const [result] = (await comparePdfs(...pair)).results;
      expect(result).toMatchObject({ verdict: 'ERROR', reason: expect.stringMatching(/as nothing.*ZapfDingbats/) });
      const [allowed] = (await comparePdfs(...pair, { allowDamaged: true })).results;
      expect(allowed).toMatchObject({ verdict: 'PASS', notes: expect.arrayContaining([result.reason]) });
    });

    test.each([
      ['in the colour of its backdrop', '60 480 50 50 re f TEXT'],
      ['under a cover in two parts', 'TEXT 1 g 60 480 14 50 re f 74 480 30 50 re f'],
      ['that is invisible', '3 Tr TEXT'],
    ])('passes for text %s, which nothing could show', async (_, around) => {
      expect(verdicts(await comparePdfs(dingbat(500, around), dingbat(505, around)))).toEqual(['PASS']);
    });
  });

  test.each([
    [
      'under an annotation that Poppler fills',
      100,
      300,
      '/Annots [<< /Subtype /Square /Rect [80 280 200 400] /IC [1 1 1] /C [1 1 1] >>]',
    ],
    ['of which only a bare corner is on the page', -35, -20, ''],
  ])('passes for a sound glyph %s', async (_, x, y, entries) => {
    const page = (step) => makePdf([{ content: text('L', x + step, y, 80), entries }]);
    expect(verdicts(await comparePdfs(page(0), page(1)))).toEqual(['PASS']);
  });

  test("is found where Poppler would reuse an earlier page's Type 3 glyph", async () => {
    const font =
      '<< /Type /Font /Subtype /Type3 /FontBBox [0 0 1 1] /FontMatrix [1 0 0 1 0 0] /FirstChar 97 /LastChar 97 /Widths [1] /Encoding << /Differences [97 /a] >> /CharProcs << /a 4 0 R >> >>';
    const shape = (path) => stream(path, '/Subtype /Form /BBox [0 0 1 1]');
    const page = (form) => ({
      content: 'BT /T 20 Tf 20 20 Td (a) Tj ET',
      size: [80, 80],
      fonts: '/T 3 0 R',
      resources: `/XObject << /X ${form} 0 R >>`,
    });
    const book = (path) =>
      makePdf([page(5), page(6)], {
        objects: [font, stream('1 0 0 0 1 1 d1 /X Do'), shape('0 0 1 1 re f'), shape(path)],
      });
    expect(verdicts(await comparePdfs(book('0 0 1 0.2 re f'), book('0 0 0.2 1 re f'), { renderAll: true }))).toEqual([
      'PASS',
      'FAIL',
    ]);
  });
});

describe('a complaint of Poppler that loses nothing', () => {
  const flushed = (content) =>
    stream(
      deflateSync(content, { finishFlush: constants.Z_SYNC_FLUSH }),
      '/Subtype /Form /BBox [0 0 99 99] /Filter /FlateDecode',
    );
  const page = (content, form = '9 9 9 9 re f ') =>
    makePdf([{ content, resources: '/XObject << /X 3 0 R >>' }], { objects: [flushed(form)] });

  test.each([
    ['Flate data without its last block', '/X Do', 'Bad block header'],
    ['a colour without components', '/DeviceRGB cs 1 0 0 scn scn 9 9 9 9 re f', 'Incorrect number'],
  ])('is a note, whether or not the page must be drawn: %s', async (_, content, message) => {
    const pair = [page(content), page(`q Q ${content}`)];
    const drawn = await comparePdfs(...pair, { renderAll: true });
    expect([verdicts(await comparePdfs(...pair)), verdicts(drawn)]).toEqual([['PASS'], ['PASS']]);
    expect(drawn.results[0].notes.join()).toContain(message);
  });

  test('excuses no colour that has too few components', async () => {
    const colour = (components) => page(`/DeviceRGB cs scn ${components} scn 9 9 9 9 re f`);
    expect(verdicts(await comparePdfs(colour('1 0'), colour('0 1')))).toEqual(['ERROR']);
  });
});

describe('a file', () => {
  test.each([
    ['absent', 'missing-file'],
    ['file-empty', 'empty-file'],
    ['file-not-pdf', 'not-a-pdf'],
    ['file-truncated-half', 'truncated-file'],
    ['file-incremental-truncated', 'truncated-file'],
    ['tree-count-too-high', 'damaged-file'],
    ['tree-count-too-low', 'damaged-file'],
    ['tree-middle-kid-missing', 'damaged-file'],
    ['tree-loop', 'damaged-file'],
    ['tree-zero-pages', 'damaged-file'],
    ['form-xfa', 'dynamic-form'],
    ['enc-user-aes256', 'password-required'],
  ])('is refused even against itself: %s', async (name, code) => {
    await expect(comparePdfs(file(name), file(name))).rejects.toMatchObject({
      code,
      message: expect.stringContaining(`${name}.pdf`),
    });
  });

  test.each([
    ['file-incremental-complete', 3],
    ['file-junk-prefix-2000', 3],
    ['file-bad-startxref', 3],
    ['info-title-spoof', 3],
    ['info-trailing-spoof', 3],
    ['info-unicode', 1],
    ['text-control-chars', 1],
  ])('that is only odd is compared: %s', async (name, pages) => {
    expect(await drawItself(name)).toMatchObject({ passed: true, pages });
  });

  test('cannot forge a whole page list', async () => {
    const block = [
      '',
      'Pages:           1',
      'Encrypted:       no',
      'Page    1 size:  9 x 9 pts',
      'Page    1 rot:   0',
      'File size: 1 bytes',
    ].join('\\n');
    const forged = (last) =>
      makePdf([text('One'), text(last)], {
        objects: [`<< /Title (${block}) /GTS_PDFXVersion (PDF/X-4${block}) >>`],
        trailer: '/Info 3 0 R',
      });
    expect(verdicts(await comparePdfs(forged('Two'), forged('Too')))).toEqual(['PASS', 'FAIL']);
  });

  test('that needs no password ignores a wrong one, and one that does says so', async () => {
    expect((await drawItself('enc-owner-only', { password: 'hunter' })).passed).toBe(true);
    await expect(drawItself('enc-user-aes256', { password: 'hunter' })).rejects.toMatchObject({
      code: 'wrong-password',
      message: expect.not.stringContaining('hunter'),
    });
  });
});

describe('limits', () => {
  test('a page past the pixel limit costs only itself', async () => {
    const report = await drawItself('giant-middle-page');
    expect(verdicts(report)).toEqual(['PASS', 'ERROR', 'PASS']);
    expect(report.results[1].reason).toMatch(/million pixels .* limit/);
  });

  test('a page without an area is not passed', async () => {
    expect(verdicts(await drawItself('geom-zero-width'))).toEqual(['ERROR']);
  });

  test('a page that hangs Poppler costs only itself', async () => {
    // Ten forms, each of which draws the next ten times.
    const forms = Array.from({ length: 10 }, (_, level) =>
      stream(
        level < 9 ? '/X Do '.repeat(10) : '0 0 9 9 re f',
        `/Subtype /Form /BBox [0 0 99 99] /Resources << /XObject << /X ${level + 4} 0 R >> >>`,
      ),
    );
    const book = makePdf([text('One'), { content: '/X Do', resources: '/XObject << /X 3 0 R >>' }, text('Three')], {
      objects: forms,
    });
    const report = await comparePdfs(book, book, { renderAll: true, timeout: 3, jobs: 4, dpi: 20, rule: 'exact' });
    expect(verdicts(report)).toEqual(['PASS', 'ERROR', 'PASS']);
    expect(report.results[1].reason).toMatch(/longer than 3 s; raise --timeout/);
  });

  test('a page that crashes Poppler costs only itself', async () => {
    vi.stubEnv('PATH', pathWith({ pdftoppm: `case "$*" in *"-f 1 "*) kill -SEGV $$;; esac; ${real()}` }));
    const report = await drawItself('ok-3pages');
    expect(verdicts(report)).toEqual(['ERROR', 'PASS', 'PASS']);
    expect(report.results[0].reason).toMatch(/crashed/);
  });

  test('a frame that the disk cut short is an error, not a page', async () => {
    vi.stubEnv('PATH', pathWith({ pdftoppm: `trap '' XFSZ; ulimit -f 20; ${real()}` }));
    await expect(drawItself('ok-3pages')).rejects.toMatchObject({ code: 'unwritable-output' });
  });
});

test.each(Array.from({ length: 40 }, (_, seed) => seed))(
  'damaged bytes end in a verdict or a clear error: seed %i',
  async (seed) => {
    const random = seeded(seed);
    const whole = readFileSync(
      file(['ok-3pages', 'image-jpeg-scan-truncated', 'cache-type3-page-resources', 'enc-owner-only'][seed % 4]),
    );
    const damaged = Buffer.from(whole);
    for (let hits = 1 + (seed % 7); hits > 0; hits--) damaged[Math.floor(random() * damaged.length)] = random() * 256;
    const [quick, drawn] = await Promise.all(
      [false, true].map((renderAll) => comparePdfs(whole, damaged, { renderAll }).catch((error) => error)),
    );
    if (quick instanceof Error) expect(quick).toBeInstanceOf(CompareError);
    // A fingerprint may excuse a page that cannot be drawn, but never one that is drawn differently.
    else expect(exitStatus(quick) === 1).toBe(exitStatus(drawn) === 1);
  },
);

test('content that is cut short is found though the cross-reference is broken too', async () => {
  const pair = ['a', 'b'].map((name) => join(ROOT, `fixtures/verdict/reader-failed/${name}.pdf`));
  expect(verdicts(await comparePdfs(...pair))).toEqual(['ERROR']);
});
