import { makePdf, stream } from '../../../support/pdf.js';

const TINT = '<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 0 0] /C1 [0 0.2 1 0] >>';

/** Each part is drawn in a graphics state of its own. */
const CONTENT = {
  title: '/H1 << /MCID 0 >> BDC BT /F4 18 Tf 72 720 Td (Harvest report) Tj ET EMC',
  total: 'BT /F1 12 Tf 72 690 Td (Total 1,237.80) Tj ET',
  account: 'BT /F1 12 Tf 72 660 Td (Account 4711 is closed) Tj ET',
  drawn: 'BT /F6 10 Tf 300 660 Td (aa) Tj ET',
  footer: '/Artifact BMC 0.5 g BT /F2 9 Tf 72 40 Td (Printed 3 March) Tj ET EMC',
  rule: '0.5 w 72 640 m 540 640 l S',
  dashed: '[3 2] 0 d 72 630 m 540 630 l S',
  box: '0.2 0.4 0.6 rg 72 560 100 50 re f',
  chart: '2 w 200 560 m 240 600 l 260 580 l 300 610 l S',
  star: '320 560 m 360 610 l 400 560 l 360 575 l f',
  spot: '/Gold cs 1 scn 420 560 40 50 re f',
  image: '80 0 0 60 72 470 cm /Photo Do',
  gradient: '/Pattern cs /Fade scn 200 470 80 60 re f',
  tiles: '/Pattern cs /Dots scn 300 470 80 60 re f',
  shading: '400 470 80 60 re W n /Sky sh',
  round: '72 380 m 152 380 l 112 440 l W n 0 1 0 rg 72 380 80 60 re f',
  masked: '/Soft gs 1 0 0 rg 200 380 80 60 re f',
  inked: '/Over gs 0 0 0 1 k 300 380 80 60 re f',
};
const GRADIENT = '/ShadingType 2 /ColorSpace /DeviceCMYK /Coords [0 0 600 0] /Function';
const RESOURCES = {
  gold: `/ColorSpace << /Gold [/Separation /Gold /DeviceCMYK ${TINT}] >>`,
  others: '/XObject << /Photo 3 0 R >> /Properties << /Draft 7 0 R /Notes 8 0 R >>',
  fade: `/Pattern << /Dots 4 0 R /Fade << /PatternType 2 /Shading << ${GRADIENT} ${TINT} >> >> >>`,
  sky: `/Shading << /Sky << ${GRADIENT} ${TINT} >> >>`,
  states: `/ExtGState << /Soft << /SMask << /S /Alpha /G 5 0 R >> >> /Over << /op true >> /Half << /ca 0.5 /CA 0.5 >>
    /Dark << /BM /Multiply >> /Screened << /HT << /HalftoneType 1 /Frequency 60 >> >> >>`,
};
const ANNOTATIONS = {
  link: '<< /Subtype /Link /Rect [72 300 172 315] /Border [0 0 0] >>',
  field: '<< /Subtype /Widget /FT /Tx /T (name) /F 4 /Rect [200 300 300 315] /AP << /N 9 0 R >> >>',
  note: '<< /Subtype /Square /F 4 /Rect [320 300 340 320] /C [1 0 0] >>',
};
const OTHERS = {
  page: '/MediaBox [0 0 612 792]',
  photo: '/Subtype /Image /Width 2 /Height 2 /BitsPerComponent 8 /ColorSpace /DeviceGray',
  pixels: 'abcd',
  tile: '0 0 4 4 re f',
  dots: '/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 8 8] /XStep 8 /YStep 8 /Resources << >>',
  mask: '210 390 40 40 re f',
  glyph: '1000 0 d0 0 0 m 400 700 l 800 0 l f',
  tags: '/StructTreeRoot << /K << /S /H1 /Pg 10 0 R /K 0 >> >>',
};

/** A page with one of all that the layout lists. An edit is a part's name, some of its text, and what replaces that. */
export function drawnPdf(...edits) {
  const parts = { ...CONTENT, ...RESOURCES, ...ANNOTATIONS, ...OTHERS };
  for (const [name, from, to] of edits) {
    const edited = parts[name].replace(from, to);
    if (edited === parts[name]) throw new Error(`${name} has no ${from}`);
    parts[name] = edited;
  }
  const all = (table) => Object.keys(table).map((name) => parts[name]);
  const page = {
    content: all(CONTENT)
      .map((part) => `q ${part} Q`)
      .join('\n'),
    size: parts.page.match(/\d+/g).slice(2),
    resources: all(RESOURCES).join(' '),
    entries: `/Annots [${all(ANNOTATIONS).join(' ')}] ${parts.page.split(']').slice(1).join(']')}`,
    fonts: `/F6 << /Subtype /Type3 /FontBBox [0 0 1000 1000] /FontMatrix [0.001 0 0 0.001 0 0] /CharProcs << /a 6 0 R >>
      /Encoding << /Differences [97 /a] >> /FirstChar 97 /LastChar 97 /Widths [1000] >>`,
  };
  const objects = [
    stream(parts.pixels, parts.photo),
    stream(parts.tile, parts.dots),
    stream(parts.mask, '/Subtype /Form /BBox [0 0 612 792] /Group << /S /Transparency >>'),
    stream(parts.glyph),
    '<< /Type /OCG /Name (Draft) >>',
    '<< /Type /OCG /Name (Notes) >>',
    stream('', '/Subtype /Form /BBox [0 0 100 15]'),
  ];
  const layers = '/OCProperties << /OCGs [7 0 R 8 0 R] /D << /OFF [8 0 R] >> >>';
  return makePdf([page], { objects, catalog: `${layers} ${parts.tags}` });
}
