import { FONT_GLYPH_WIDTHS } from '#libpdf/text';

export const FLAGS = { fixedWidth: 1, serif: 2, symbolic: 4, italic: 64, bold: 1 << 18 };

/** Each family's faces: regular, italic, bold, and both. */
const COURIER = ['Courier', 'Courier-Oblique', 'Courier-Bold', 'Courier-BoldOblique'];
const HELVETICA = ['Helvetica', 'Helvetica-Oblique', 'Helvetica-Bold', 'Helvetica-BoldOblique'];
const TIMES = ['Times-Roman', 'Times-Italic', 'Times-Bold', 'Times-BoldItalic'];
const STYLE = '(?:Bold|Italic|BoldItalic)';
/** The other spellings that Poppler takes for a standard font. */
const ALIASES: [RegExp, string[]][] = [
  [new RegExp(`^(Arial(MT|[,-]${STYLE}|-${STYLE}MT)?|Helvetica[,-]${STYLE})$`), HELVETICA],
  [new RegExp(`^Courier(,${STYLE}|New([,-]${STYLE})?|NewPS(-${STYLE})?MT)$`), COURIER],
  [new RegExp(`^TimesNewRoman([,-]${STYLE}|PS(-${STYLE})?(MT)?|PSMT,${STYLE})?$`), TIMES],
  [new RegExp(`^Symbol(MT)?(,${STYLE})?$`), ['Symbol', 'Symbol', 'Symbol', 'Symbol']],
];

/** Which of the 14 standard fonts Poppler takes a name for, if any. */
export function standardName(written: string): string | undefined {
  const name = written.replaceAll(' ', '');
  if (Object.hasOwn(FONT_GLYPH_WIDTHS, name)) return name;
  const family = ALIASES.find(([spelling]) => spelling.test(name))?.[1];
  return family?.[(name.includes('Bold') ? 2 : 0) + (name.includes('Italic') ? 1 : 0)];
}

/** The standard font whose widths Poppler gives to a font that has none. */
export function standardByFlags(flags: number): string {
  const family = flags & FLAGS.fixedWidth ? COURIER : flags & FLAGS.serif ? TIMES : HELVETICA;
  return family[(flags & FLAGS.bold ? 2 : 0) + (flags & FLAGS.italic ? 1 : 0)] as string;
}

/** In ems. Undefined if the standard font has no such glyph. */
export function standardWidth(font: string, glyph: string): number | undefined {
  // Poppler's one departure from Adobe's metrics.
  if (font === 'Courier' && glyph === 'plusminus') return 0.603;
  const widths = FONT_GLYPH_WIDTHS[font];
  // Courier has one width, and the glyphs of Helvetica.
  if (typeof widths === 'number') return standardWidth('Helvetica', glyph) && widths * 0.001;
  return widths && Object.hasOwn(widths, glyph) ? (widths[glyph] as number) * 0.001 : undefined;
}
