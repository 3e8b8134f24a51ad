// One page that uses everything a fingerprint reads, as text that tests edit.
import { assemble, stream } from '../../../support/pdf.js';
import { replaceOnce } from './files.js';

const FORM = '/Type /XObject /Subtype /Form';
const GREY = '/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8';

// Objects are numbered from 1 and set apart by `@`. A `|` parts a stream's dictionary from its data.
const SAMPLER = `
@1 << /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [12 0 R 13 0 R] /D << /OFF [13 0 R] >> >>
  /AcroForm << /Fields [15 0 R 21 0 R] /DA (/Helv 9 Tf 0 g) /DR << /Font << /Helv 22 0 R >> >> >> >>
@2 << /Type /Pages /Count 1 /Kids [3 0 R] /MediaBox [0 0 200 200] /Rotate 180 /Resources 5 0 R >>
@3 << /Type /Page /Parent 2 0 R /Contents [4 0 R] /Annots [14 0 R 16 0 R 18 0 R 19 0 R 21 0 R 25 0 R] >>
@4 |1 J 6 w 10 190 m 40 190 l S
  BT /F1 10 Tf 10 170 Td (Total 12) Tj /Span << /ActualText (said) >> BDC ( shown) Tj EMC
  /T3 10 Tf 0 -15 Td (a) Tj /F#e9 10 Tf ( more) Tj ET
  q 20 0 0 20 10 120 cm /Im1 Do Q q 20 0 0 20 40 120 cm BI /W 2 /H 1 /BPC 8 /CS /Palette ID \x00\x01 EI Q
  q 20 0 0 20 70 120 cm BI /W 2 /H 1 /BPC 8 /CS /G ID 0z EI Q
  q 0.2 0.4 0.6 rg 100 120 20 20 re f /Half gs 130 120 20 20 re f Q
  q /Ink cs 1 scn 160 120 20 20 re f /Pattern cs /Tiles scn 10 90 20 20 re f Q
  q 40 90 20 20 re W n /Ramp sh Q q /Masked gs 70 90 20 20 re f Q
  /OC /Layer BDC 100 90 20 20 re f EMC /Fm1 Do q /Half gs /Fm2 Do Q
@5 << /Font << /F1 6 0 R /F2 << /Subtype /Type1 /BaseFont /Courier >> /T3 9 0 R /F#e9 6 0 R /F#e8 22 0 R >>
  /XObject << /Im1 7 0 R /Fm1 8 0 R /Fm2 26 0 R >> /Pattern << /Tiles 11 0 R >>
  /ExtGState << /Half << /ca 0.5 >> /Faint << /ca 0.3 >> /Masked << /SMask << /S /Alpha /G 20 0 R >> >> >>
  /ColorSpace << /Ink [/Separation /Ink /DeviceGray << /FunctionType 2 /Domain [0 1] /C0 [1] /C1 [0.25] /N 1 >>]
    /Palette [/Indexed /DeviceGray 1 (\\n\\377)] >>
  /Shading << /Ramp << /ShadingType 2 /ColorSpace /DeviceGray /Coords [40 0 60 0]
    /Function << /FunctionType 2 /Domain [0 1] /N 1 >> >> >> /Properties << /Layer 12 0 R >> >>
@6 << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding << /Differences [49 /one] >> /ToUnicode 23 0 R >>
@7 ${GREY} /ColorSpace /DeviceGray /SMask 27 0 R|Az
@8 ${FORM} /BBox [0 0 200 86] /Matrix [1 0 0 1 0 0]|BT /F2 10 Tf 10 70 Td (borrowed) Tj ET
@9 << /Type /Font /Subtype /Type3 /FontBBox [0 0 9 9] /FontMatrix [0.1 0 0 0.1 0 0] /FirstChar 97 /LastChar 97
  /Widths [10] /Encoding << /Differences [97 /a] >> /CharProcs << /a 10 0 R >> >>
@10 |10 0 d0 0 0 8 8 re f
@11 /PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 5 5] /XStep 5 /YStep 5 /Resources << >>|0 0 3 3 re f
@12 << /Type /OCG /Name (Layer) >>
@13 << /Type /OCG /Name (Layer) >>
@14 << /Subtype /Stamp /Rect [10 40 30 60] /F 4 /AP << /N 17 0 R >> >>
@15 << /FT /Tx /T (name) /V (Ada) /Kids [16 0 R] >>
@16 << /Subtype /Widget /Parent 15 0 R /Rect [40 40 90 60] >>
@17 ${FORM} /BBox [0 0 20 20]|/Faint gs 1 1 15 15 re f
@18 << /Subtype /Link /Rect [100 40 120 60] /Border [0 0 2] /A << /S /URI /URI (https://example.com/a) >> >>
@19 << /Subtype /FreeText /Rect [130 40 190 60] /DA (/Helv 8 Tf) /Contents (Remark) >>
@20 ${FORM} /BBox [0 0 200 200] /Group << /S /Transparency >>|70 90 9 9 re f
@21 << /Subtype /Widget /FT /Tx /T (town) /V (Bath) /Rect [10 10 60 30] /AP << /N 17 0 R >> >>
@22 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>
@23 |1 beginbfchar <32> <0032> endbfchar
@24 |150 180 9 9 re f
@25 << /Subtype /Stamp /Rect [70 10 90 30] /AS /On /AP << /N << /On 17 0 R /Off 10 0 R >> >> >>
@26 ${FORM} /BBox [0 0 200 40] /Group << /S /Transparency /I false >>
  /Resources << /ExtGState << /Unused << /LW 2 >> >> >>|100 10 20 20 re f 110 15 20 20 re f
@27 ${GREY} /ColorSpace /DeviceGray|zy`;

/** The page after the given edits, each a piece of its text and what replaces it. */
export function sampler(...edits) {
  let text = SAMPLER;
  for (let at = 0; at < edits.length; at += 2) text = replaceOnce(text, edits[at], edits[at + 1]);
  const bodies = text.split(/\n@\d+ /).slice(1);
  return assemble(bodies.map((body) => (body.includes('|') ? stream(...body.split('|').reverse()) : body)));
}
