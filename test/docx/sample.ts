import { docxParts, drawing, field, PNG, paragraph, picture, relationships, root, run } from './build.js';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
const DATE = 'w:date="2020-01-01T00:00:00Z"';

const style = (type, id, name, inside = '', isDefault = false) =>
  `<w:style w:type="${type}" w:styleId="${id}"${isDefault ? ' w:default="1"' : ''}><w:name w:val="${name}"/>${inside}</w:style>`;
const level = (depth, format, text) =>
  `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>` +
  `<w:pPr><w:ind w:left="${700 * (depth + 1)}"/></w:pPr></w:lvl>`;
export const listed = (text, depth = 0, id = 71) =>
  paragraph(text, `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`);
const cell = (text, format = '') =>
  `<w:tc><w:tcPr><w:tcW w:w="2000" w:type="dxa"/>${format}</w:tcPr>${paragraph(text)}</w:tc>`;
export const row = (a, b, format = '') => `<w:tr><w:trPr>${format}</w:trPr>${cell(a)}${cell(b)}</w:tr>`;
const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
const box = `<w:txbxContent>${paragraph('Boxed words')}</w:txbxContent>`;

const BODY = [
  paragraph(
    `<w:bookmarkStart w:id="72" w:name="_Toc73"/>${run('The autumn harvest')}<w:bookmarkEnd w:id="72"/>`,
    '<w:pStyle w:val="H1"/>',
  ),
  paragraph(
    run('We picked ') +
      run('120', '<w:b/>') +
      run(' crates on 2020-') +
      run('10-05', '<w:i/>') +
      run(' in the north field.') +
      '<w:r><w:footnoteReference w:id="74"/></w:r>',
    '<w:spacing w:after="120"/><w:jc w:val="left"/>',
  ),
  paragraph(
    run(
      'Bonne récolte',
      '<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:color w:val="333333"/><w:sz w:val="24"/><w:lang w:val="fr-FR"/>',
    ),
  ),
  paragraph(
    `${run('Read ')}<w:hyperlink r:id="rId81">${run('the guide')}</w:hyperlink>${run(' or ')}` +
      `<w:hyperlink w:anchor="_Toc73">${run('the top')}</w:hyperlink><w:r><w:endnoteReference w:id="75"/></w:r>`,
  ),
  listed('Apples'),
  listed('Russets', 1),
  listed('Pears'),
  listed('Plums'),
  '<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders><w:top w:val="single" w:sz="4" w:color="000000"/></w:tblBorders>' +
    '<w:tblDescription w:val="Crates by fruit"/></w:tblPr><w:tblGrid><w:gridCol w:w="2000"/><w:gridCol w:w="2100"/></w:tblGrid>' +
    `${row('Fruit', 'Crates', '<w:tblHeader/>')}${row('Quinces', '80')}${row('Medlars', '40')}</w:tbl>`,
  paragraph(picture('r:embed="rId82"', 'descr="Crates of apples"')),
  paragraph(`<w:r>${drawing('chart', '<c:chart r:id="rId83"/>', 'descr="Yield by year"')}</w:r>`),
  paragraph(`<m:oMath><m:f><m:num>${math('ab')}</m:num><m:den>${math('c')}</m:den></m:f></m:oMath>`),
  paragraph(`${run('Signed by ')}${field('AUTHOR \\* Upper', 'ANN')}<w:r><w:br w:type="page"/></w:r>`),
  `<w:sdt><w:sdtPr><w:alias w:val="Grower"/><w:id w:val="76"/></w:sdtPr><w:sdtContent>${paragraph('Hill Farm')}</w:sdtContent></w:sdt>`,
  paragraph(
    `<w:r><mc:AlternateContent><mc:Choice Requires="wps">${drawing('shape', `<wps:wsp><wps:txbx>${box}</wps:txbx></wps:wsp>`)}</mc:Choice>` +
      `<mc:Fallback><w:pict><v:shape><v:textbox>${box}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
  ),
  paragraph(
    `${run('Prices ')}<w:del w:id="77" w:author="Ann" ${DATE}><w:r><w:delText>fell</w:delText></w:r></w:del>` +
      `<w:ins w:id="78" w:author="Bob" ${DATE}>${run('rose')}</w:ins>`,
  ),
  paragraph(
    `<w:commentRangeStart w:id="79"/>${run('Frost is likely')}<w:commentRangeEnd w:id="79"/>` +
      `<w:r><w:commentReference w:id="79"/></w:r>${run(' by May.')}`,
  ),
  '<w:sectPr><w:headerReference w:type="default" r:id="rId84"/><w:footerReference w:type="default" r:id="rId85"/>' +
    '<w:pgSz w:w="11900" w:h="16840"/><w:pgMar w:top="1440" w:left="1400"/><w:cols w:num="1"/></w:sectPr>',
].join('');

const STYLES =
  '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/><w:lang w:val="en-GB"/></w:rPr></w:rPrDefault></w:docDefaults>' +
  style('paragraph', 'Normal', 'Normal', '', true) +
  style('paragraph', 'Base', 'Heading base', '<w:pPr><w:keepNext/></w:pPr>') +
  style(
    'paragraph',
    'H1',
    'Chapter',
    '<w:basedOn w:val="Base"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:sz w:val="32"/></w:rPr>',
  ) +
  style('paragraph', 'H2', 'heading 2') +
  style('character', 'Spare', 'Spare', '<w:rPr><w:caps/></w:rPr>');
const NUMBERING =
  `<w:abstractNum w:abstractNumId="70">${level(0, 'decimal', '%1.')}${level(1, 'lowerLetter', '%1.%2)')}</w:abstractNum>` +
  '<w:num w:numId="71"><w:abstractNumId w:val="70"/></w:num><w:num w:numId="69"><w:abstractNumId w:val="70"/>' +
  '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>';
const CHART =
  '<c:chart><c:barChart><c:ser><c:val><c:numRef><c:numCache><c:pt idx="0"><c:v>4.5</c:v></c:pt><c:pt idx="1"><c:v>6</c:v></c:pt>' +
  '</c:numCache></c:numRef></c:val></c:ser><c:axId val="68"/></c:barChart></c:chart>';
const COMMENT = `<w:comment w:id="79" w:author="Cy" ${DATE}><w:p w14:paraId="67">${run('Are you sure?')}</w:p></w:comment>`;
const SETTINGS =
  '<w:defaultTabStop w:val="720"/><w:compat><w:compatSetting w:name="compatibilityMode" w:val="15"/></w:compat>';
const THEME =
  '<a:themeElements><a:clrScheme><a:accent1><a:srgbClr val="156082"/></a:accent1></a:clrScheme></a:themeElements>';

/** The parts of a Word file with one of most things. Its IDs are the numbers from 67 to 85. */
export const SAMPLE = {
  ...docxParts(BODY, [
    ['rId1', 'styles', 'styles.xml', root('w:styles', STYLES)],
    ['rId2', 'numbering', 'numbering.xml', root('w:numbering', NUMBERING)],
    ['rId3', 'settings', 'settings.xml', root('w:settings', SETTINGS)],
    [
      'rId4',
      'footnotes',
      'footnotes.xml',
      root('w:footnotes', `<w:footnote w:id="74">${paragraph('Counted by hand.')}</w:footnote>`),
    ],
    [
      'rId5',
      'endnotes',
      'endnotes.xml',
      root('w:endnotes', `<w:endnote w:id="75">${paragraph('Second edition.')}</w:endnote>`),
    ],
    ['rId6', 'comments', 'comments.xml', root('w:comments', COMMENT)],
    [
      'rId7',
      'commentsExtended',
      'threads.xml',
      root('w15:commentsEx', '<w15:commentEx w15:paraId="67" w15:done="0"/>'),
    ],
    ['rId8', 'theme', 'theme.xml', root('a:theme', THEME)],
    ['rId9', 'customXml', 'item1.xml', '<order id="5"><total>9</total></order>'],
    ['rId81', 'hyperlink', 'https://example.org/guide'],
    ['rId82', 'image', 'media/image1.png', PNG],
    ['rId83', 'chart', 'chart1.xml', root('c:chartSpace', CHART)],
    ['rId84', 'header', 'header1.xml', root('w:hdr', paragraph('Orchard news'))],
    ['rId85', 'footer', 'footer1.xml', root('w:ftr', paragraph(field('PAGE', '1')))],
  ]),
  '_rels/.rels': relationships([
    ['rId1', 'officeDocument', 'word/document.xml'],
    ['rId2', 'core-properties', 'docProps/core.xml'],
    ['rId3', 'custom-properties', 'docProps/custom.xml'],
  ]),
  'docProps/core.xml':
    '<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" ' +
    'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:t="http://purl.org/dc/terms/"><dc:title>Harvest report</dc:title>' +
    '<dc:creator>Dee</dc:creator><t:modified>2020-01-01T00:00:00Z</t:modified></cp:coreProperties>',
  'docProps/custom.xml':
    `<Properties xmlns="${OFFICE}/custom-properties" xmlns:vt="${OFFICE}/docPropsVTypes">` +
    '<property pid="2" name="Batch"><vt:lpwstr>B-12</vt:lpwstr></property></Properties>',
};
