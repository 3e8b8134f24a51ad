// A tagged PDF of three pages that has something in every section. Objects are named, and `@name` refers to one.
import { assemble, stream } from '../../support/pdf.js';

const line = (words, y, font = 'F1') => `BT /${font} 12 Tf 72 ${y} Td (${words}) Tj ET`;
const marked = (tag, id, content) => `/${tag} <</MCID ${id}>> BDC ${content} EMC`;
const tag = (type, kids, rest = '') => `<< /S /${type} /K [${kids}] ${rest} >>`;
const unicodeMap = `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <20> <7e> <0020> endbfrange endcmap end end`;
const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"
 xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" pdfuaid:part="1" pdfaid:part="2" pdfaid:conformance="A">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">Harvest report</rdf:li></rdf:Alt></dc:title>
<dc:creator><rdf:Seq><rdf:li>Orchard office</rdf:li></rdf:Seq></dc:creator>
<xmp:CreateDate>2024-10-01T09:00:00Z</xmp:CreateDate><xmpMM:DocumentID>uuid:1111</xmpMM:DocumentID>
</rdf:Description></rdf:RDF></x:xmpmeta>`;

/** A dictionary's source, or `[entries, data]` for a stream. */
export const OBJECTS = {
  catalog: `<< /Type /Catalog /Pages @pages /Lang (en-GB) /MarkInfo << /Marked true >> /StructTreeRoot @tree
    /ViewerPreferences << /DisplayDocTitle true /Duplex /Simplex >> /PageMode /UseOutlines /PageLayout /OneColumn
    /Metadata @xmp /Outlines @outline /OpenAction [@page1 /Fit] /AA << /WP << /S /JavaScript /JS (warn\\(\\)) >> >>
    /URI << /Base (https://example.org/) >> /OutputIntents [<< /S /GTS_PDFA1 /OutputConditionIdentifier (sRGB) >>]
    /PageLabels << /Nums [0 << /S /r >> 1 << /S /D /P (A-) /St 5 >>] >>
    /Names << /Dests << /Names [(yields) [@page2 /XYZ 72 720 0]] >> /EmbeddedFiles << /Names [(data) @file] >>
      /JavaScript << /Names [(setup) << /S /JavaScript /JS @script >>] >> >>
    /OCProperties << /OCGs [@layer @draft] /D << /OFF [@draft] >> >>
    /AcroForm << /Fields [@grower @variety @organic @signed] /CO [@grower] >> >>`,
  info: '<< /Title (Harvest report) /Author (Orchard office) /Producer (Press 1.0) /CreationDate (D:20241001) >>',
  xmp: ['/Type /Metadata /Subtype /XML', xmp],
  script: ['', 'var season = 2024;'],
  layer: '<< /Type /OCG /Name (Grid) /Usage << /Print << /PrintState /ON >> >> >>',
  draft: '<< /Type /OCG /Name (Draft) >>',
  file: '<< /Type /Filespec /F (yields.csv) /Desc (Raw figures) /AFRelationship /Data /EF << /F @csv >> >>',
  csv: ['/Type /EmbeddedFile /Subtype /text#2Fcsv', 'apples,120\npears,80\n'],

  pages: '<< /Type /Pages /Count 3 /Kids [@page1 @page2 @page3] /MediaBox [0 0 612 792] /Resources @resources >>',
  resources: '<< /Font << /F1 @font /F2 @bold >> /XObject << /Photo @photo /Stamp @stamp >> >>',
  font: '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding /ToUnicode @unicode >>',
  bold: '<< /Type /Font /Subtype /Type1 /BaseFont /ABCDEF+Times-Bold /FontDescriptor @descriptor >>',
  descriptor: '<< /Type /FontDescriptor /FontName /ABCDEF+Times-Bold /Flags 32 >>',
  unicode: ['', unicodeMap],
  photo: ['/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8', 'x'],
  stamp: ['/Subtype /Form /BBox [0 0 612 792] /StructParents 3', marked('P', 0, line('Checked by the board', 500))],
  blank: ['/Subtype /Form /BBox [0 0 9 9]', ''],
  page1: '<< /Type /Page /Parent @pages /Contents @content1 /Tabs /S /Annots [@link @note] >>',
  page2: '<< /Type /Page /Parent @pages /Contents @content2 /Annots [@jump] >>',
  page3: `<< /Type /Page /Parent @pages /Contents @content3 /Annots [@grower @variety @tick @signed]
    /AA << /O << /S /Named /N /Print >> >> >>`,
  content1: [
    '',
    [
      `/Artifact <</Type /Pagination /Subtype /Header>> BDC ${line('Orchard office, October', 760)} EMC`,
      marked('H1', 0, line('The autumn harvest', 720, 'F2')),
      marked('P', 1, line('Apples ripened early this year', 690)),
      marked('P', 2, line('and pears followed in September.', 676)),
      marked('P', 3, line('Issued on 2024-10-01 for members.', 650)),
      marked('P', 4, line('Read more in', 620)),
      marked('Link', 5, line('the growers guide', 606)),
      marked('Span', 6, line('Guten Appetit', 580)),
      marked('Figure', 7, 'q 40 0 0 40 72 500 cm /Photo Do Q'),
      marked('Figure', 8, '200 500 30 30 re f'),
      '/Artifact BMC 72 60 468 1 re f EMC',
    ].join('\n'),
  ],
  content2: [
    '',
    [
      marked('H2', 0, line('Yields by fruit', 720, 'F2')),
      ...['Fruit', 'Tonnes', 'Apples', '120', 'Pears', '80'].map((cell, n) =>
        marked('TD', n + 1, line(cell, 690 - 20 * n)),
      ),
      marked('LBody', 7, line('Prune in winter', 540)),
      marked('LBody', 8, line('Thin in June', 520)),
      '/Stamp Do',
      `/Artifact BMC ${line('Continued overleaf', 40)} EMC`,
    ].join('\n'),
  ],
  content3: [
    '',
    [
      marked('P', 0, line('Please return this form.', 720)),
      line('A stray remark', 400),
      `q 3 Tr ${line('Scanned words', 300)} Q`,
    ].join('\n'),
  ],

  tree: `<< /Type /StructTreeRoot /K @document /ParentTree << /Nums [] >> /RoleMap << /Lead /P >>
    /ClassMap << /Rowwise << /O /Table /Scope /Row >> >> >>`,
  document: tag('Document', '@heading @lead @issued @more @greeting @figure @chart @section @closing @control'),
  heading: tag('H1', '0', '/Pg @page1 /T (Opening)'),
  lead: tag('Lead', '1 2', '/Pg @page1'),
  issued: tag('P', '3', '/Pg @page1'),
  more: tag('P', '4 @anchor', '/Pg @page1'),
  anchor: tag('Link', '5 << /Type /OBJR /Obj @link >>', '/Pg @page1'),
  greeting: tag('Span', '6', '/Pg @page1 /Lang (de) /E (Enjoy your meal)'),
  figure: tag('Figure', '7', '/Pg @page1 /Alt (Crates of apples)'),
  chart: tag('Figure', '8', '/Pg @page1 /Alt (A rising bar) /ActualText (Up 5%)'),
  section: tag('Sect', '@subheading @table @list @checked'),
  subheading: tag('H2', '0', '/Pg @page2'),
  table: tag('Table', '@row1 @row2 @row3', '/A << /O /Table /Summary (Tonnes of each fruit) >>'),
  row1: tag('TR', '@fruit @tonnes'),
  row2: tag('TR', '@apples @many'),
  row3: tag('TR', '@pears @few'),
  fruit: tag('TH', '1', '/Pg @page2 /ID (h1) /A << /O /Table /Scope /Column >>'),
  tonnes: tag('TH', '2', '/Pg @page2 /ID (h2) /A [<< /O /Layout /Width 40 >> << /O /Table /Scope /Column >>]'),
  apples: tag('TH', '3', '/Pg @page2 /ID (h3) /C /Rowwise'),
  many: tag('TD', '4', '/Pg @page2 /A << /O /Table /Headers [(h2) (h3)] >>'),
  pears: tag('TD', '5', '/Pg @page2'),
  few: tag('TD', '6', '/Pg @page2 /A << /O /Table /RowSpan 1 /ColSpan 2 >>'),
  list: tag('L', '@prune @thin', '/A << /O /List /ListNumbering /Disc >>'),
  prune: tag('LI', '7', '/Pg @page2'),
  thin: tag('LI', '8', '/Pg @page2'),
  checked: tag('P', '<< /Type /MCR /Pg @page2 /Stm @stamp /MCID 0 >>'),
  closing: tag('P', '0', '/Pg @page3'),
  control: tag('Form', '<< /Type /OBJR /Obj @grower >>', '/Pg @page3 /A << /O /PrintField /Role /tv /Desc (Name) >>'),

  outline: '<< /Type /Outlines /First @mark1 /Last @mark2 >>',
  mark1: '<< /Title (Harvest) /Parent @outline /Dest [@page1 /Fit] /First @inner /Last @inner /Count 1 /Next @mark2 >>',
  inner: '<< /Title (Yields) /Parent @mark1 /A << /S /GoTo /D (yields) >> >>',
  mark2: '<< /Title (Reply) /Parent @outline /Dest [@page3 /FitH 700] >>',

  link: `<< /Subtype /Link /Rect [72 600 180 618] /F 4 /Border [0 0 0] /Contents (Growers guide)
    /A << /S /URI /URI (https://example.org/guide) >> >>`,
  note: '<< /Subtype /Text /Rect [400 700 420 720] /Contents (Check the date) /T (Editor) /Name /Comment >>',
  jump: '<< /Subtype /Link /Rect [72 30 180 50] /Border [0 0 0] /Dest [@page3 /Fit] >>',
  grower: `<< /Subtype /Widget /FT /Tx /T (grower) /TU (Your name) /V (Ada) /Ff 2 /MaxLen 40 /F 4
    /Rect [72 660 272 680] /AP << /N @blank >> /AA << /K << /S /JavaScript /JS (trim\\(\\)) >> >> >>`,
  variety: `<< /Subtype /Widget /FT /Ch /T (variety) /V (cox) /Opt [[(cox) (Cox)] (Gala)] /Ff 131072
    /Rect [72 630 272 650] /AP << /N @blank >> >>`,
  organic: '<< /FT /Btn /T (organic) /V /Yes /Kids [@tick] >>',
  tick: `<< /Subtype /Widget /Parent @organic /AS /Yes /MK << /CA (4) >> /Rect [72 600 84 612]
    /AP << /N << /Yes @blank /Off @blank >> >> >>`,
  signed: '<< /Subtype /Widget /FT /Sig /T (approval) /V @signature /Rect [0 0 0 0] /AP << /N @blank >> >>',
  signature: `<< /Type /Sig /SubFilter /adbe.pkcs7.detached /Name (The board) /Reason (Approved) /M (D:20241002)
    /Contents <308201> >>`,
};

/** Each edit is `[name, old, new]`, a replacement in one object, or `[name, source]` for a new object. */
export function taggedPdf(...edits) {
  const objects = { ...OBJECTS };
  for (const [name, old, replacement] of edits) {
    if (replacement === undefined) objects[name] = old;
    else {
      const parts = [objects[name]].flat();
      const at = parts.findIndex((part) => part.includes(old));
      if (at < 0) throw new Error(`The object ${name} has no ${old}`);
      parts[at] = parts[at].replace(old, replacement);
      objects[name] = parts.length > 1 ? parts : parts[0];
    }
  }
  const names = Object.keys(objects);
  const link = (source) => source.replace(/@(\w+)/g, (_, name) => `${names.indexOf(name) + 1 || 9999} 0 R`);
  const bodies = Object.values(objects).map((body) =>
    Array.isArray(body) ? stream(body[1], link(body[0])) : link(body),
  );
  return assemble(bodies, link('/Info @info'));
}

/** An edit that adds entries to a dictionary. */
export function add(name, entries) {
  return [name, '<<', `<< ${entries}`];
}

/** An edit that takes something out. */
export function drop(name, old) {
  return [name, old, ''];
}
