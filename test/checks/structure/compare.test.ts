import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SECTIONS } from '../../../src/model/structure.js';
import { brief, compare } from './support.js';

const TAGGED = readFileSync(new URL('../../../fixtures/structure/tagged.txt', import.meta.url), 'utf8');

/** A snapshot with the given lines in its sections. */
function snapshot(sections) {
  const body = SECTIONS.flatMap((section) => [`[${section}]`, ...(sections[section] ?? [])]);
  return ['pdf-structure-snapshot 2', 'ignored-sections none', ...body].join('\n');
}

/** A chapter a page, with a heading, a repeated note, a header, a link to the next chapter and a bookmark. */
function book(chapters) {
  const each = (make) => chapters.flatMap((name, index) => make(name, index + 1));
  const last = chapters.indexOf('Index') + 1;
  return snapshot({
    pages: each((_, page) => `page ${page} media-box=0,0,612,792`),
    bookmarks: each((name, page) => (name === 'New' ? [] : [`bookmark "${name}"`, `  action GoTo to-page=${page}`])),
    tags: [
      '<Document>',
      ...each((name, page) => ['  <Sect>', `    <H1> "${name}" page=${page}`, `    <P> "See the index." page=${page}`]),
    ],
    artifacts: each((name, page) => (name === 'New' ? [] : `text "The same running header" page=${page}`)),
    annotations: each((name, page) =>
      name === 'New' ? [] : [`annotation Link page=${page}`, `  action GoTo to-page=${last}`],
    ),
  });
}

const paragraphs = (texts, page = () => 1) =>
  snapshot({ tags: ['<Document>', ...texts.map((text, index) => `  <P> "${text}" page=${page(index)}`)] });

describe('matching', () => {
  test('a change names its section, path, page and both sides', () => {
    const edited = TAGGED.replace('"120"', '"128"').replace(' alt="Crates of apples"', '');
    expect(compare(TAGGED, edited)).toEqual({
      changes: [
        {
          section: 'tags',
          path: 'Document/Figure[1]',
          page: 1,
          kind: 'changed',
          original: 'alt=Crates of apples',
          candidate: 'no alt',
          accessibility: 'alt text lost',
        },
        {
          section: 'tags',
          path: 'Document/Sect/Table/TR[2]/TD',
          page: 2,
          kind: 'changed',
          original: '120',
          candidate: '128',
          accessibility: null,
        },
      ],
      problems: [
        { level: 'structure', message: 'The structure differs in 2 places, with harm to accessibility in 1.' },
      ],
      notes: [],
    });
  });

  test('a tag of another type is given with its text', () => {
    const tagged = (type) => TAGGED.replace(/^( *)<H1> "[^"]*"/m, `$1${type} "Delivery"`);
    expect(compare(tagged('<H2>'), tagged('<H3>')).changes).toMatchObject([
      { original: '<H2> Delivery', candidate: '<H3> Delivery' },
    ]);
  });

  test('flagged changes come before those of earlier sections', () => {
    const edited = TAGGED.replace('OneColumn', 'SinglePage').replace(' label="Your name"', '');
    expect(brief(compare(TAGGED, edited))).toEqual([
      'fields changed field "grower" (accessible name lost)',
      'document changed page-layout',
    ]);
  });

  test('an inserted page marks nothing that follows it or points past it', () => {
    const [before, after] = [book(['One', 'Two', 'Three', 'Index']), book(['One', 'New', 'Two', 'Three', 'Index'])];
    expect(brief(compare(before, after))).toEqual(['pages added page 2', 'tags added Document/Sect[2]']);
    expect(brief(compare(after, before))).toEqual(['pages removed page 2', 'tags removed Document/Sect[2]']);
  });

  test('a moved page takes its artifacts and links with it', () => {
    const result = compare(book(['One', 'Two', 'Three', 'Index']), book(['Two', 'Three', 'One', 'Index']));
    expect(brief(result)).toEqual([
      'tags moved Document/Sect[3] (reading order changed)',
      'pages moved page 3',
      'bookmarks moved bookmark "One"',
    ]);
  });

  test('paragraphs that an insertion pushes to the next page are a note', () => {
    const texts = Array.from({ length: 12 }, (_, index) => `Paragraph number ${index}`);
    const page = (index) => Math.floor(index / 5) + 1;
    const result = compare(paragraphs(texts, page), paragraphs(texts.toSpliced(1, 0, 'New'), page));
    expect(brief(result)).toEqual(['tags added Document/P[2]']);
    expect(result.notes).toEqual(['The structure changes pushed 2 unchanged items to another page.']);
  });

  test('an edited paragraph is told from one inserted next to it', () => {
    const result = compare(
      paragraphs(['The total comes to 12 pounds']),
      paragraphs(['Something else', 'The total comes to 13 pounds']),
    );
    expect(brief(result)).toEqual(['tags changed Document/P[2]', 'tags added Document/P[1]']);
  });

  test('a figure that reappears in another row is no move', () => {
    const table = (rows) =>
      snapshot({ tags: rows.flatMap((row) => ['<TR>', ...row.map((cell) => `  <TD> "${cell}" page=1`)]) });
    const result = compare(
      table([
        ['Ann', 5],
        ['Bob', 4],
      ]),
      table([
        ['Ann', 6],
        ['Bob', 5],
      ]),
    );
    expect(brief(result)).toEqual(['tags changed TR[1]/TD[2]', 'tags changed TR[2]/TD[2]']);
  });

  test('a figure that reappears in another column is no move', () => {
    const row = (cells) => snapshot({ tags: ['<TR>', ...cells.map((cell) => `  <TD> "${cell}" page=1`)] });
    expect(compare(row([1, 2, 3]), row([3, 1, 4])).changes.map(({ kind }) => kind)).toEqual(Array(3).fill('changed'));
  });

  test('edits among equal values are changes in place', () => {
    const result = compare(paragraphs([0, 0, 0, 0, 0]), paragraphs([1, 0, 2, 0, 0]));
    expect(brief(result)).toEqual(['tags changed Document/P[1]', 'tags changed Document/P[3]']);
  });

  test('a link that turns into plain text is flagged', () => {
    const linked = snapshot({ tags: ['<P> page=1', '  text "See"', '  <Link> "here" page=1'] });
    expect(brief(compare(linked, snapshot({ tags: ['<P> "See here" page=1'] })))).toEqual([
      'tags removed P/Link (tag type changed)',
      'tags changed P',
    ]);
  });

  test('text that leaves the tags is one change, however its lines are split', () => {
    const tagged = snapshot({
      tags: ['<P> page=1', '  text "Said"', '  <Span> "bold" page=1', '  text "ly, and left."'],
    });
    const loose = snapshot({ artifacts: ['text "Said boldly," page=1', 'text "and left." page=1'] });
    expect(brief(compare(tagged, loose))).toEqual(['tags removed P (content turned into an artifact)']);
  });

  test('a change among 30,000 items that repeat is found alone', () => {
    const texts = Array.from({ length: 30_000 }, (_, index) => `${index % 7}`);
    const edited = texts.toSpliced(20_000, 1).toSpliced(10_000, 0, 'New');
    expect(compare(paragraphs(texts), paragraphs(edited)).changes.map(({ kind }) => kind)).toEqual([
      'removed',
      'added',
    ]);
  });

  test('thousands of moves are each reported', () => {
    const texts = Array.from({ length: 5000 }, (_, index) => `${index}`);
    const { changes } = compare(paragraphs(texts), paragraphs(texts.toReversed()));
    expect(changes.filter(({ kind }) => kind === 'moved')).toHaveLength(4999);
    expect(changes).toHaveLength(4999);
  });

  test('no two different tag trees pass as alike', () => {
    const { tree } = fc.letrec((tie) => ({
      node: fc.record({
        line: fc.constantFrom(
          '<P> "a" page=1',
          '<P> "a" page=2',
          '<P> "b" page=1',
          '<H1> "a" page=1',
          '<P> "long enough to stand out" page=1',
          '<Div>',
          '<Div> alt="a"',
          'image',
        ),
        children: fc.oneof({ maxDepth: 3 }, fc.constant([]), tie('tree')),
      }),
      tree: fc.array(tie('node'), { maxLength: 3 }),
    }));
    const print = (nodes, indent = '') =>
      nodes.flatMap(({ line, children }) => [indent + line, ...print(children, `${indent}  `)]);
    const pages = ['page 1 rotation=90', 'page 2'];
    const property = fc.property(tree, tree, fc.nat(), (a, b, cut) => {
      const texts = [a, [...a.slice(0, cut % 3), ...b]].map((nodes) => snapshot({ pages, tags: print(nodes) }));
      expect(compare(texts[0], `${texts[1]}\n`).changes.length > 0).toBe(texts[0] !== texts[1]);
    });
    fc.assert(property, { seed: 8, numRuns: 500 });
  });
});

describe('options', () => {
  const edited = TAGGED.replace('2024-10-01', '2025-01-02').replace('"120"', '"128"');

  test('with accessibilityOnly, other changes are listed but pass', () => {
    expect(compare(TAGGED, edited, { accessibilityOnly: true })).toMatchObject({
      changes: { length: 2 },
      problems: [],
      notes: ['The structure differs in 2 places, with no harm to accessibility.'],
    });
  });

  test('an ignored section is not compared', () => {
    expect(compare(TAGGED, edited, { ignoreSections: ['tags'] })).toEqual({ changes: [], problems: [], notes: [] });
  });

  test('ignored text may differ, but not vanish', () => {
    const options = { ignoreText: ['\\d{4}-\\d\\d-\\d\\d'] };
    expect(compare(TAGGED, edited, options).changes).toMatchObject([{ candidate: '128' }]);
    expect(compare(TAGGED, TAGGED.replace('2024-10-01', ''), options).changes).toHaveLength(1);
  });

  test('a pattern hides only text, never a span or a page number', () => {
    const respanned = edited
      .replace('column-span=2', 'column-span=3')
      .replace('to-page=3 view=FitH', 'to-page=2 view=FitH');
    const { changes } = compare(TAGGED, respanned, { ignoreText: ['\\d+', 'x*'] });
    expect(changes.map(({ candidate }) => candidate)).toEqual(['to-page=2', 'column-span=3']);
  });

  test.each([
    [{ pages: '2' }, [null, 2]],
    [{ pages: '3' }, [null]],
    [{ maxPages: 1 }, [null, 1]],
    [{ pages: '2-', maxPages: 1 }, [null, 2]],
  ])('%j compares those pages and what belongs to the whole document', (options, pages) => {
    expect(compare(TAGGED, edited.replace('en-GB', 'fr'), options).changes.map(({ page }) => page)).toEqual(pages);
  });

  test('maxPages still compares the page count, and pages does not', () => {
    const longer = TAGGED.replace('\n\n[bookmarks]', '\npage 4\n\n[bookmarks]');
    expect(brief(compare(TAGGED, longer, { maxPages: 1 }))).toEqual(['pages added page 4']);
    expect(brief(compare(TAGGED, longer, { pages: '1' }))).toEqual([]);
  });

  test('a section that a stored snapshot was taken without is skipped, with a note', () => {
    const stored = TAGGED.replace('sections none', 'sections fonts').replace(/\[fonts\][^[]*/, '');
    const notes = ['The original snapshot was taken without fonts, so that was not compared.'];
    expect(compare(stored, TAGGED)).toEqual({ changes: [], problems: [], notes });
  });

  test('a pattern that a stored snapshot was taken with applies to the other side too', () => {
    const stored = TAGGED.replace('none\n', 'none\nignored-text "20[\\\\d-]{8}"\n').replace('2024-10-01', '░');
    expect(compare(stored, TAGGED)).toMatchObject({ changes: [], notes: [expect.stringContaining('--ignore-text')] });
  });
});

describe('stored text', () => {
  test.each([
    ['CRLF line ends', TAGGED.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\ufeff${TAGGED}`],
    ['trailing spaces and no last line end', TAGGED.replaceAll('\n', ' \n').trimEnd()],
  ])('%s change nothing', (_, stored) => {
    expect(compare(stored, TAGGED)).toEqual({ changes: [], problems: [], notes: [] });
  });

  test.each([
    ['', 'does not start with "pdf-structure-snapshot" and a version, in UTF-8; take it again from the document.'],
    [
      TAGGED.replace('snapshot 2', 'snapshot 3'),
      'has format version 3, and this release reads up to 2; upgrade pdf-perceptual-compare.',
    ],
    [TAGGED.slice(0, TAGGED.indexOf('[fields]')), 'lacks its [fields] section'],
    [TAGGED.replace('version', '=======\nversion'), 'cannot be read at line 5, "======="'],
    [TAGGED.replace('version', '    version'), 'cannot be read at line 5'],
    [TAGGED.replace('"Grid"', '"\\q"'), 'cannot be read at line'],
    [`${TAGGED}[tags]\n`, 'cannot be read at line'],
  ])('malformed text %# is refused, even on both sides', (stored, cause) => {
    const error = { code: 'bad-stored-file', message: expect.stringContaining(`The original snapshot ${cause}`) };
    expect(() => compare(stored, stored)).toThrow(expect.objectContaining(error));
  });
});
