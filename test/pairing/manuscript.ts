// Seeded documents of prose and long tables, edited in their source, as HTML and as OpenDocument.
import { seeded } from '../support/pdf.js';

/** A | marks where a word may be hyphenated. */
const WORDS = `the the the of of and and to a in shall may not any each party sup|plier cus|tomer agree|ment no|tice
  writ|ten de|liv|er pay|ment with|in rea|son|able third-party ser|vices con|fi|den|tial in|for|ma|tion li|a|bil|i|ty
  pe|ri|od months re|cords in|spect and/or ter|mi|nate ob|li|ga|tions un|der this for with by its all goods`.split(
  /\s+/,
);
const ITEMS = ['Consulting', 'Travel and hotels', 'Software licence', 'Support for the second line of service'];

/** Both sides' blocks, the word changes between them, and the paragraphs that moved. */
export function manuscript(seed, length = 36) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const amount = () => `${1 + below(999)}.${pick(['00', '50'])}`;
  const paragraph = () => {
    const words = Array.from({ length: 25 + below(60) }, () => pick(WORDS) + (below(14) === 0 ? pick(['.', ',']) : ''));
    return { words: [pick(['Each', 'The', 'Any']), ...words, 'law.'] };
  };
  let serial = 100;
  const row = () => ({ cells: [`A${serial++}`, pick(ITEMS), `${1 + below(4)}`, amount()] });
  const some = (count, make) => Array.from({ length: Math.round(count) }, make);
  const rows = [0, 2 * length, 4 * length][seed % 3];
  const prose = seed % 3 === 2 ? 1 : length / 2;
  const original = [...some(prose, paragraph), ...some(rows, row), ...some(prose, paragraph)];

  const candidate = original.map((block) => [block]);
  const [edits, moved] = [[], []];
  const spell = (block) => (block.words ?? block.cells).join(' ').replaceAll('|', '');
  const note = (from, to) => edits.push(`${from} → ${to}`.replaceAll('|', ''));
  const reword = ({ words }) => {
    const at = 2 + below(words.length - 6);
    const added = some(below(3), () => pick(['fifty', 'prompt|ly', 'Scots', 'ex|cep|tion|al|ly', '5,000']));
    let count = added.length === 0 ? 1 + below(2) : below(3);
    // Removed words that repeat their neighbours could as well be others.
    if (words[at - 1] === words[at + count - 1] || words[at] === words[at + count]) count = 0;
    if (count + added.length > 0) note(words.slice(at, at + count).join(' '), added.join(' '));
    return { words: words.toSpliced(at, count, ...added) };
  };
  // Far enough apart, so that no two edits run together.
  const free = [...original.keys()].filter((index) => index % (original[index].cells ? 9 : 3) === 0);
  const take = () => free.splice(below(free.length), 1)[0];
  for (let count = 3 + below(5); count > 0 && free.length > 1; count--) {
    const index = take();
    const block = original[index];
    const kind = pick(['edit', 'edit', 'add', 'remove', 'move']);
    if (kind === 'add') {
      const added = some(1 + below(3), block.words ? paragraph : row);
      candidate[index] = [...added, block];
      note('', added.map(spell).join(' '));
    } else if (kind === 'remove') {
      candidate[index] = [];
      note(spell(block), '');
    } else if (block.cells) {
      const value = `1,${amount()}`;
      candidate[index] = [{ cells: block.cells.with(3, value) }];
      note(block.cells[3], value);
    } else {
      const far = kind === 'move' ? free.find((to) => Math.abs(to - index) > 8 && original[to].words) : undefined;
      const edited = reword(block);
      candidate[index] = far === undefined ? [edited] : [];
      if (far === undefined) continue;
      free.splice(free.indexOf(far), 1);
      candidate[far] = [edited, original[far]];
      moved.push(spell(edited));
    }
  }
  return { original, candidate: candidate.flat(), edits, moved };
}

function markUp(blocks, { paragraph, open, row, close }) {
  const parts = blocks.map((block, index) => {
    if (block.words) return paragraph(block.words.join(' ').replaceAll('|', '\u00ad'));
    return (blocks[index - 1]?.cells ? '' : open) + row(block.cells) + (blocks[index + 1]?.cells ? '' : close);
  });
  return parts.join('\n');
}

const HEADER = ['Code', 'Description', 'Units', 'Amount'];

export function toHtml(blocks) {
  const row = (cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join('')}</tr>`;
  const body = markUp(blocks, {
    paragraph: (text) => `<p>${text}</p>`,
    open: `<table><thead>${row(HEADER)}</thead>`,
    row,
    close: '</table>',
  });
  return `<meta charset=utf-8><style>
    @page { size: A5; margin: 2cm; @top-left { content: "Supply agreement" } @bottom-center { content: "Page " counter(page) } }
    body { font: 11pt "Liberation Serif" } table { width: 100%; border-collapse: collapse }
    td { border-bottom: 1px solid #999; padding: 3pt; max-width: 4cm; vertical-align: top } thead { font-weight: bold }
  </style>${body}`;
}

export function toOpenDocument(blocks) {
  const paragraph = (text) => `<text:p text:style-name="P">${text}</text:p>`;
  const row = (cells) =>
    `<table:table-row>${cells.map((cell) => `<table:table-cell table:style-name="C">${paragraph(cell)}</table:table-cell>`).join('')}</table:table-row>`;
  const open = `<table:table><table:table-column table:number-columns-repeated="4"/>
    <table:table-header-rows>${row(HEADER)}</table:table-header-rows>`;
  const spaces = Object.entries({
    office: 'office',
    text: 'text',
    table: 'table',
    style: 'style',
    fo: 'xsl-fo-compatible',
  })
    .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(' ');
  return `<?xml version="1.0" encoding="UTF-8"?>
    <office:document ${spaces} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
    <office:styles><style:style style:name="P" style:family="paragraph">
      <style:paragraph-properties fo:margin-bottom="0.2cm" fo:text-align="justify"/></style:style></office:styles>
    <office:automatic-styles><style:style style:name="C" style:family="table-cell">
      <style:table-cell-properties fo:padding="0.08cm" fo:border="0.5pt solid #999999"/></style:style>
    <style:page-layout style:name="L">
      <style:page-layout-properties fo:page-width="14.8cm" fo:page-height="21cm" fo:margin="1.5cm"/>
    </style:page-layout></office:automatic-styles>
    <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="L">
      <style:header>${paragraph('Supply agreement')}</style:header>
      <style:footer>${paragraph('<text:page-number/>')}</style:footer>
    </style:master-page></office:master-styles>
    <office:body><office:text>${markUp(blocks, { paragraph, open, row, close: '</table:table>' })}</office:text></office:body>
    </office:document>`;
}
