import { expect, test } from 'vitest';
import { DOCX_SECTIONS } from '../../src/model/structure.js';
import { compare } from '../checks/structure/support.js';
import { PNG, paragraph, run } from './build.js';
import { listed, row, SAMPLE } from './sample.js';
import { edited, snapshot } from './support.js';

const ORIGINAL = await snapshot(SAMPLE);
const before = (anchor, added) => edited(anchor, (found) => added + found);
const inRun = (format) => edited('<w:b/>', `<w:b/>${format}`);
const inParagraph = (format) => before('<w:jc w:val="left"/>', format);
const inSection = (format) => before('<w:cols', format);
const atEnd = (content) => before('<w:sectPr>', content);

/** A file with one thing changed, and every change that must be told: section, kind, flag, both sides. */
const CASES = {
  title: [edited('Harvest report', 'Crop report'), 'document changed: Harvest report → Crop report'],
  'no title': [edited(/<dc:title>.*title>/, ''), 'document removed [title lost]'],
  'blank title': [edited('Harvest report', ' '), 'document removed [title lost]'],
  language: [edited('en-GB', 'de-DE'), 'document changed [language changed]: en-GB → de-DE'],
  'no language': [edited('<w:lang w:val="en-GB"/>', ''), 'document removed [language lost]'],
  template: [edited('document.main', 'template.main'), 'document changed: document → template'],
  background: [before('<w:body>', '<w:background w:color="FFEEDD"/>'), 'document added'],
  author: [edited('Dee', 'Eve'), 'metadata changed: Dee → Eve'],
  'custom property': [edited('B-12', 'B-13'), 'metadata changed: value=B-12 → value=B-13'],
  'no date': [edited(/<t:modified>.*modified>/, ''), 'metadata removed'],
  'tab stop': [edited('Stop w:val="720"', 'Stop w:val="700"'), 'settings changed: value=36pt → value=35pt'],
  compatibility: [edited('w:val="15"', 'w:val="14"'), 'settings changed: value=15 → value=14'],
  tracking: [before('<w:compat>', '<w:trackRevisions/>'), 'settings added'],
  protection: [before('<w:compat>', '<w:documentProtection w:edit="readOnly"/>'), 'settings added'],
  variable: [before('<w:compat>', '<w:docVars><w:docVar w:name="a" w:val="b"/></w:docVars>'), 'settings added'],
  'unknown setting': [before('<w:compat>', '<w15:novel w15:val="3"/>'), 'settings added'],
  'default size': [edited('w:val="22"', 'w:val="21"'), 'styles changed: size=11pt → size=10.5pt'],
  'style size': [edited('w:val="32"', 'w:val="36"'), 'styles changed: size=16pt → size=18pt'],
  'parent style': [
    edited('<w:keepNext/>', '<w:keepNext w:val="0"/>'),
    'styles changed: keep-next=true → keep-next=false',
  ],
  'theme colour': [edited('156082', '156083'), 'styles changed: accent1=156082 → accent1=156083'],
  'style outline': [edited('<w:outlineLvl w:val="0"/>', ''), 'body changed [heading level lost]', 'styles changed'],
  'list indent': [edited('w:left="700"', 'w:left="800"'), 'lists changed: indent-left=35pt → indent-left=40pt'],
  'list format': [edited('lowerLetter', 'upperRoman'), 'lists changed', 'body changed: label=1.a) → label=1.I)'],
  'list restart': [edited(listed('Plums'), listed('Plums', 0, 69)), 'body changed: label=3. → label=1.'],
  'list level': [edited(listed('Pears'), listed('Pears', 1)), 'body changed: level=1 label=2. → level=2 label=1.b)'],
  'list item': [before(listed('Pears'), listed('Figs')), 'body added: Figs'],
  'no list': [edited(listed('Plums'), listed('Plums', 0, 0)), 'body changed'],
  paper: [edited('11900', '12240'), 'sections changed: page-width=595pt → page-width=612pt'],
  margin: [edited('w:top="1440"', 'w:top="1441"'), 'sections changed: margin-top=72pt → margin-top=72.05pt'],
  orientation: [edited('<w:pgSz', '<w:pgSz w:orient="landscape"'), 'sections changed'],
  columns: [edited('w:num="1"', 'w:num="2"'), 'sections changed: columns-count=1 → columns-count=2'],
  'title page': [inSection('<w:titlePg/>'), 'sections changed: no title-page → title-page=true'],
  'page numbers': [inSection('<w:pgNumType w:start="5"/>'), 'sections changed'],
  'section break': [inParagraph('<w:sectPr/>'), 'sections added', 'body changed', 'headers changed', 'footers changed'],
  digit: [edited('>120<', '>128<'), 'body changed: 120 → 128'],
  'word added': [edited('We picked', 'We gladly picked'), 'body changed: gladly'],
  'word removed': [edited('north ', ''), 'body changed: north'],
  'two words': [
    edited('>120<', '>7<', edited('north', 'south')),
    'body changed: 120 → 7',
    'body changed: north → south',
  ],
  'words before a link': [edited('>Read ', '>Please read '), 'body changed: Read → Please read'],
  'no-break space': [edited('Hill Farm', 'Hill\u00a0Farm'), 'body changed'],
  'space not preserved': [edited(' xml:space="preserve">Prices', '>Prices'), 'body changed: Prices rose → Pricesrose'],
  tab: [edited('Pears</w:t>', 'Pears</w:t><w:tab/>'), 'body changed'],
  'line break': [edited('Pears</w:t>', 'Pears</w:t><w:br/>'), 'body changed'],
  symbol: [edited('Pears</w:t>', 'Pears</w:t><w:sym w:font="Wingdings" w:char="F0FC"/>'), 'body added'],
  'page break': [edited('<w:br w:type="page"/>', ''), 'body removed'],
  'column break': [edited('"page"', '"column"'), 'body changed: type=page → type=column'],
  paragraph: [atEnd(paragraph('The end')), 'body added: The end'],
  'empty paragraph': [atEnd('<w:p/>'), 'body added'],
  'paragraph removed': [edited(listed('Pears'), ''), 'body removed: Pears'],
  'paragraph moved': [edited(/(<w:sdt>.*<\/w:sdt>)(.*)(<w:sectPr>)/, '$2$1$3'), 'body moved'],
  'bold off': [edited('<w:b/>', '<w:b w:val="0"/>'), 'body changed: bold=true → bold=false'],
  'bold gone': [edited('<w:b/>', ''), 'body changed: bold=true → no bold'],
  'one word bold': [edited(run(' by May.'), run(' by ') + run('May.', '<w:b/>')), 'body changed: no bold → bold=true'],
  'new words bold': [
    edited(run('Pears'), run('Figs', '<w:b/>')),
    'body changed: Pears → Figs',
    'body changed: no bold → bold=true',
  ],
  font: [edited(/Arial/g, 'Times New Roman'), 'body changed: font=Arial → font=Times_New_Roman'],
  size: [edited('w:val="24"', 'w:val="25"'), 'body changed: size=12pt → size=12.5pt'],
  colour: [edited('333333', '333334'), 'body changed: color=333333 → color=333334'],
  hidden: [inRun('<w:vanish/>'), 'body changed: no hidden → hidden=true'],
  underline: [inRun('<w:u w:val="double"/>'), 'body changed: no underline → underline=double'],
  'unknown format': [inRun('<w14:glow w14:rad="5"/>'), 'body changed: no glow-rad → glow-rad=5'],
  'character style': [inRun('<w:rStyle w:val="Spare"/>'), 'body changed: no style → style=Spare', 'styles added'],
  'run language': [edited('<w:lang w:val="fr-FR"/>', ''), 'body changed [language lost]'],
  alignment: [edited('"left"/>', '"center"/>'), 'body changed: align=left → align=center'],
  spacing: [edited('after="120"', 'after="240"'), 'body changed: spacing-after=6pt → spacing-after=12pt'],
  tabs: [
    inParagraph('<w:tabs><w:tab w:val="right" w:pos="900"/></w:tabs>'),
    'body changed: no tabs-tab → tabs-tab=right,45pt',
  ],
  'paragraph mark': [inParagraph('<w:rPr><w:vanish/></w:rPr>'), 'body added'],
  'no heading': [
    edited('<w:pStyle w:val="H1"/>', '<w:pStyle w:val="H1"/><w:outlineLvl w:val="9"/>'),
    'body changed [heading level lost]',
  ],
  'other heading': [
    edited('<w:pStyle w:val="H1"/>', '<w:pStyle w:val="H1"/><w:outlineLvl w:val="2"/>'),
    'body changed [heading level changed]',
  ],
  'new heading': [
    inParagraph('<w:pStyle w:val="H2"/>'),
    'body changed: no style, heading → style=heading_2 heading=2',
    'styles added',
  ],
  address: [edited('/guide', '/other'), 'body changed: url=https://example.org/guide → url=https://example.org/other'],
  anchor: [edited('w:anchor="_Toc73"', 'w:anchor="gone"'), 'body changed: to=_Toc(The autumn harvest) → to=gone'],
  'no link': [edited(/<w:hyperlink r:id="rId81">(.*?)<\/w:hyperlink>/, '$1'), 'body removed'],
  'longer link': [edited(`</w:hyperlink>${run(' or ')}`, `${run(' or ')}</w:hyperlink>`), 'body changed'],
  bookmark: [before(run('Pears'), '<w:bookmarkStart w:id="1" w:name="p"/><w:bookmarkEnd w:id="1"/>'), 'body added'],
  'field code': [edited('Upper', 'Lower'), 'body changed: code=AUTHOR \\* Upper → code=AUTHOR \\* Lower'],
  'field result': [edited('ANN', 'BOB'), 'body changed: ANN → BOB'],
  'field lock': [edited('"begin"', '"begin" w:fldLock="1"'), 'body changed'],
  cell: [edited('>80<', '>40<'), 'body changed: 80 → 40'],
  row: [before('</w:tbl>', row('Sloes', '5')), 'body added: Sloes | 5'],
  'header row': [edited('<w:tblHeader/>', ''), 'body changed [header row lost]'],
  'header row off': [edited('<w:tblHeader/>', '<w:tblHeader w:val="false"/>'), 'body changed [header row lost]'],
  'header row removed': [edited(/<w:tr>.*?<\/w:tr>/, ''), 'body removed [header row lost]'],
  'table alt': [edited(/<w:tblDescription.*?>/, ''), 'body changed [alt text lost]'],
  'table width': [edited('"5000"', '"2500"'), 'body changed: width=100% → width=50%'],
  border: [
    edited('w:sz="4"', 'w:sz="8"'),
    'body changed: border-top=single,0.5pt,000000 → border-top=single,1pt,000000',
  ],
  grid: [edited('2100', '2200'), 'body changed: columns=100pt,105pt → columns=100pt,110pt'],
  merge: [before('</w:tcPr>', '<w:vMerge w:val="restart"/>'), 'body changed: no merge-rows → merge-rows=restart'],
  shading: [before('</w:tcPr>', '<w:shd w:fill="eeeeee"/>'), 'body changed: no shading-fill → shading-fill=EEEEEE'],
  pixels: [{ ...SAMPLE, 'word/media/image1.png': Buffer.concat([PNG, Buffer.of(0)]) }, 'body changed'],
  'image size': [edited('914400', '1828800'), 'body changed: width=72pt → width=144pt'],
  crop: [before('</pic:blipFill>', '<a:srcRect l="5"/>'), 'body changed'],
  alt: [edited('of apples', 'of pears'), 'body changed: alt=Crates of apples → alt=Crates of pears'],
  'no alt': [edited('Crates of apples', ''), 'body changed [alt text lost]'],
  'chart alt': [edited('descr="Yield by year"', ''), 'body changed [alt text lost]'],
  'chart value': [edited('>4.5<', '>4.6<'), 'body changed: 4.5 | 6 → 4.6 | 6'],
  'chart type': [edited(/barChart/g, 'lineChart'), 'body changed'],
  equation: [
    edited('>c</m:t>', '>bc</m:t>', edited('>ab<', '>a<')),
    'body changed: text=f(num(ab)den(c)) → text=f(num(a)den(bc))',
  ],
  'equation format': [before('<m:num>', '<m:fPr><m:type m:val="lin"/></m:fPr>'), 'body changed'],
  control: [edited('Grower', 'Buyer'), 'body changed: alias=Grower → alias=Buyer'],
  'no control': [edited(/<w:sdt>.*<w:sdtContent>(.*)<\/w:sdtContent><\/w:sdt>/, '$1'), 'body removed'],
  'text box': [edited(/Boxed/g, 'Framed'), 'body changed: Boxed → Framed'],
  'fallback only': [edited(/(<v:textbox>.*)Boxed/, '$1Framed'), 'body added'],
  'deleted text': [edited('fell', 'sank'), 'body changed: text=fell → text=sank'],
  reviser: [edited('"Bob"', '"Rob"'), 'body changed: inserted-by=Bob → inserted-by=Rob'],
  accepted: [edited(/<w:ins .*?>(.*?)<\/w:ins>/, '$1'), 'body changed: inserted-by=Bob → no inserted-by'],
  'tracked format': [inRun('<w:rPrChange w:author="Ann"><w:rPr><w:i/></w:rPr></w:rPrChange>'), 'body changed'],
  'unknown element': [atEnd('<n:thing xmlns:n="urn:new"/>'), 'body added'],
  'unknown attribute': [edited('<w:tr>', '<w:tr w15:novel="7">'), 'body changed: no novel → novel=7'],
  header: [edited('Orchard news', 'Orchard views'), 'headers changed: news → views'],
  'first-page header': [
    edited('headerReference w:type="default"', 'headerReference w:type="first"'),
    'headers changed: default → first',
  ],
  footer: [edited(' PAGE ', ' NUMPAGES '), 'footers changed: code=PAGE → code=NUMPAGES'],
  footnote: [edited('by hand', 'by eye'), 'footnotes changed: hand. → eye.'],
  'footnote anchor': [edited('<w:footnoteReference w:id="74"/>', ''), 'body removed', 'footnotes changed'],
  endnote: [edited('Second', 'Third'), 'endnotes changed: Second → Third'],
  comment: [edited('you sure', 'we sure'), 'comments changed: you → we'],
  commenter: [edited('"Cy"', '"Di"'), 'comments changed: author=Cy → author=Di'],
  resolved: [edited('done="0"', 'done="1"'), 'comments changed: no done → done=true'],
  'second set of properties': [
    edited('<w:b/></w:rPr>', '$&<w:rPr><w:i/></w:rPr>'),
    'body changed: no italic → italic=true',
  ],
  'paragraph within a paragraph': [edited(run('Pears'), `$&${paragraph('Inner')}`), 'body added: Inner'],
  'drawing name': [edited('Figure 1', 'Logo'), 'body changed: name=Figure → name=Logo'],
  'undeclared type': [edited(/<Default Extension="png".*?>/, ''), 'parts added'],
  'date picker': [
    before('</w:sdtPr>', '<w:date><w:dateFormat w:val="d"/></w:date>'),
    'body changed: no date-date-format → date-date-format=d',
  ],
  'size over the default': [inRun('<w:sz w:val="28"/>'), 'body changed: size=11pt (from the style) → size=14pt'],
  'size over a style': [
    edited(run('The autumn harvest'), run('The autumn harvest', '<w:sz w:val="28"/>')),
    'body changed: size=16pt (from the style) → size=14pt',
  ],
  'custom XML': [edited('order id="5"', 'order id="6"'), 'parts changed'],
  macros: [{ ...SAMPLE, 'word/vbaProject.bin': 'code' }, 'parts added'],
};

test.each(Object.entries(CASES))('%s', async (_, [parts, ...expected]) => {
  const told = compare(ORIGINAL, await snapshot(parts)).changes.map((change, index) => {
    const head = `${change.section} ${change.kind}${change.accessibility ? ` [${change.accessibility}]` : ''}`;
    const sides = [change.original, change.candidate].filter(Boolean).join(' → ');
    return expected[index]?.includes(': ') ? `${head}: ${sides}` : head;
  });
  expect(told).toEqual(expected);
});

test('the mutations reach every section', () => {
  const sections = Object.values(CASES).map(([, first]) => first.split(' ')[0]);
  expect(new Set(sections)).toEqual(new Set(DOCX_SECTIONS));
});

test('an edit to any line of a snapshot, or to any of its keys, is a change in that section', () => {
  const lines = ORIGINAL.split('\n');
  let [section, tried] = ['', 0];
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('[')) section = line.slice(1, -1);
    if (!section || !/^ *\w/.test(line)) continue;
    const starts = [...line.matchAll(/(?<=^ *[\w-]+ )(?![\w-]+=)"?|(?<= [\w-]+=)"?/g)].map(
      (found) => found.index + found[0].length,
    );
    for (const edit of [`${line} novel=1`, ...starts.map((at) => `${line.slice(0, at)}9${line.slice(at)}`)]) {
      const { changes } = compare(ORIGINAL, lines.with(index, edit).join('\n'));
      expect([...new Set(changes.map((change) => change.section))], edit).toEqual([section]);
      tried++;
    }
  }
  expect(tried).toBeGreaterThan(200);
});

test('every attribute and text in the file reaches the snapshot, but for those known to mean nothing', async () => {
  const missed = new Set();
  for (const [name, xml] of Object.entries(SAMPLE)) {
    if (typeof xml !== 'string' || /rels$|^\[/.test(name)) continue;
    for (const found of xml.matchAll(/ (?!xml)([\w:]+)="[^"]*(?=")|<([\w:]+)[^<>]*>[^<]+/g)) {
      const end = found.index + found[0].length;
      const changed = await snapshot({ ...SAMPLE, [name]: `${xml.slice(0, end)}1${xml.slice(end)}` });
      if (changed === ORIGINAL)
        missed.add(`${/[\w:]+/.exec(xml.slice(xml.lastIndexOf('<', end - 1)))} ${found[1] ?? 'text'}`);
    }
  }
  const meaningless = [
    // Dates, and IDs that nothing else cites or that are cited alike.
    't:modified text, w:comment w:date, w:del w:date, w:ins w:date, w:del w:id, w:ins w:id, w:id w:val, property pid',
    'a:graphicData uri, c:axId val, pic:cNvPr id, pic:cNvPr name, wp:docPr id, wp:docPr name',
    // The comment is not done, and stays so.
    'w15:commentEx w15:done, w15:commentEx w15:paraId, w:p w14:paraId',
    // The unused list and the unused styles.
    'w:abstractNumId w:val, w:lvlOverride w:ilvl, w:num w:numId, w:startOverride w:val',
    'w:name w:val, w:style w:styleId, w:style w:type',
  ];
  expect([...missed].sort()).toEqual(meaningless.join(', ').split(', ').sort());
}, 30_000);
