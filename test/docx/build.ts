import { strToU8, zipSync } from 'fflate';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const WORD = 'http://schemas.microsoft.com/office/word';
const TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';

export const NAMESPACES = Object.entries({
  w: 'http://schemas.openxmlformats.org/wordprocessingml/2006/main',
  r: `${OFFICE}/relationships`,
  m: `${OFFICE}/math`,
  a: `${DRAWING}/main`,
  c: `${DRAWING}/chart`,
  pic: `${DRAWING}/picture`,
  wp: `${DRAWING}/wordprocessingDrawing`,
  mc: 'http://schemas.openxmlformats.org/markup-compatibility/2006',
  v: 'urn:schemas-microsoft-com:vml',
  w14: `${WORD}/2010/wordml`,
  w15: `${WORD}/2012/wordml`,
  wps: `${WORD}/2010/wordprocessingShape`,
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(' ');

/** One red pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);

export const root = (name, inside) => `<${name} ${NAMESPACES}>${inside}</${name}>`;
export const run = (text, format = '') =>
  `<w:r>${format && `<w:rPr>${format}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
/** `content` is plain text, or the XML of runs. */
export const paragraph = (content, format = '') =>
  `<w:p>${format && `<w:pPr>${format}</w:pPr>`}${content.startsWith('<') ? content : run(content)}</w:p>`;
export const field = (code, result) =>
  `<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText xml:space="preserve"> ${code} </w:instrText></w:r>` +
  `<w:r><w:fldChar w:fldCharType="separate"/></w:r>${run(result)}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;
export const drawing = (kind, graphic, about = '') =>
  `<w:drawing><wp:inline><wp:extent cx="914400" cy="457200"/><wp:docPr id="1" name="Figure 1" ${about}/>` +
  `<a:graphic><a:graphicData uri="${kind}">${graphic}</a:graphicData></a:graphic></wp:inline></w:drawing>`;
/** `source` is `r:embed="ID"` or `r:link="ID"`. */
export const picture = (source, about = '') =>
  `<w:r>${drawing(
    `${DRAWING}/picture`,
    `<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name=""/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip ${source}/>` +
      '</pic:blipFill><pic:spPr><a:prstGeom prst="rect"/></pic:spPr></pic:pic>',
    about,
  )}</w:r>`;

/** Each is `[id, type, target]`. A target with a scheme is external. */
export function relationships(list) {
  const lines = list.map(([id, type, target]) => {
    const base = type === 'core-properties' ? `${PACKAGE}/relationships/metadata` : `${OFFICE}/relationships`;
    const mode = /^\w+:/.test(target) ? ' TargetMode="External"' : '';
    return `<Relationship Id="${id}" Type="${base}/${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="${PACKAGE}/relationships">${lines.join('')}</Relationships>`;
}

/** The parts of a Word file, by name. `related` lists `[id, type, target, content]` for the body. */
export function docxParts(body, related = []) {
  const inside = related.filter(([, , , content]) => content !== undefined);
  const overrides = inside
    .filter(([, , target]) => /^\w+\.xml$/.test(target))
    .map(([, type, target]) => `<Override PartName="/word/${target}" ContentType="${TYPE}.${type}+xml"/>`);
  return {
    '[Content_Types].xml':
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="png" ContentType="image/png"/>' +
      `<Override PartName="/word/document.xml" ContentType="${TYPE}.document.main+xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([['rId1', 'officeDocument', 'word/document.xml']]),
    'word/document.xml': root('w:document', `<w:body>${body}</w:body>`),
    'word/_rels/document.xml.rels': relationships(related),
    ...Object.fromEntries(inside.map(([, , target, content]) => [`word/${target}`, content])),
  };
}

export function zip(parts, level = 6) {
  const files = Object.entries(parts).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level, mtime: '2020-01-01' }));
}

/** The bytes of a Word file: `docx(paragraph('Hello'))`. */
export function docx(body, related = []) {
  return zip(docxParts(body, related));
}
