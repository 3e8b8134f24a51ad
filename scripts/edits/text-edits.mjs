// Edits of text. The fields of an edit are described in make.mjs.
import { MOVES } from './graphics-edits.mjs';
import { numbersOf, writeNumber, writeString } from './operators.mjs';
import { unitOf } from './paintings.mjs';
import { movePoint, replaceOperand, setParameter, sourceOf, valueAt } from './splices.mjs';

const LATIN_ENCODINGS = ['/WinAnsiEncoding', '/MacRomanEncoding'];

const stringsOf = ({ operands }) => operands.filter(({ string }) => string);
const sizeOf = ({ set }) => numbersOf(set.Tf)[0];
const fontName = ({ set }) => set.Tf.operands[0].name;
const fontId = (painting, page) => page.resources(painting.set.Tf.stream, '/Font')[fontName(painting)];
const fontOf = (painting, page) => page.resolve(fontId(painting, page)) ?? {};
/** A font that a form inherits has no name there to set it again by. */
const isText = (painting) =>
  painting.type === 'text' &&
  painting.set.Tf?.stream === painting.stream &&
  stringsOf(painting).some(({ string }) => string.trim());
/** The length as displayed of one unit of text space along the line. */
const advanceUnit = (painting) => (unitOf(painting.matrix, 0) * valueAt(painting, 'Tz')) / 100;
const codesOf = (string, font) => string.match(font['/Subtype'] === '/Type0' ? /../gs : /./gs) ?? [];

/** Adds `amount(painting, pick)` to a parameter of the text state. */
const spacing = (name, causes, fits, amount) => ({
  causes,
  moves: true,
  fits: (painting, page) =>
    isText(painting) && fits(stringsOf(painting).flatMap(({ string }) => codesOf(string, fontOf(painting, page)))),
  edit: (painting, pick) => setParameter(painting, name, valueAt(painting, name) + amount(painting, pick), pick),
});

const placing = (names, index) => ({
  causes: ['moved'],
  moves: true,
  fits: (painting) => isText(painting) && names.includes(painting.set.place?.name),
  edit: ({ set }, pick) => movePoint(set.place, index, pick([0, 1]), pick(MOVES)),
});

export const TEXT_EDITS = {
  'Tf size': {
    causes: ['font size'],
    moves: true,
    fits: isText,
    edit: (painting, pick) => {
      const size = writeNumber(sizeOf(painting) * pick([1.06, 0.92, 1.15, 0.8]));
      return setParameter(
        painting,
        'Tf',
        `${sourceOf({ ...painting.set.Tf, ...painting.set.Tf.operands[0] })} ${size}`,
        pick,
      );
    },
  },
  'Tf standard font': {
    causes: ['font'],
    fits: (painting, page) => isText(painting) && LATIN_ENCODINGS.includes(fontOf(painting, page)['/Encoding']),
    edit: (painting, pick, page) => {
      const { '/Encoding': encoding, '/BaseFont': name } = fontOf(painting, page);
      // Never the font itself, nor its look-alike under another name.
      const faces = /Times|Roman|Serif/i.test(name)
        ? ['/Helvetica', '/Helvetica-Bold']
        : ['/Times-Roman', '/Times-Italic'];
      const font = { '/Type': '/Font', '/Subtype': '/Type1', '/BaseFont': pick(faces), '/Encoding': encoding };
      return {
        ...setParameter(painting, 'Tf', `/Edited ${writeNumber(sizeOf(painting))}`, pick),
        resource: { '/Font': font },
      };
    },
  },
  'Tf other font': {
    // The same codes may stand for other letters in the other font, or for none.
    causes: ['font', 'text changed', 'removed'],
    fits: (painting, page) => isText(painting) && otherFonts(painting, page).length > 0,
    edit: (painting, pick, page) => ({
      ...setParameter(painting, 'Tf', `/Edited ${writeNumber(sizeOf(painting))}`, pick),
      resource: { '/Font': pick(otherFonts(painting, page)) },
    }),
  },
  Tz: spacing(
    'Tz',
    ['font', 'font size'],
    () => true,
    (_, pick) => pick([8, -10, 25]),
  ),
  Tc: spacing(
    'Tc',
    ['moved', 'font'],
    (codes) => codes.length > 1,
    (painting, pick) => pick([0.6, 1, -0.6]) / advanceUnit(painting),
  ),
  Tw: spacing(
    'Tw',
    ['moved'],
    (codes) => codes.slice(0, -1).includes(' '),
    (painting, pick) => pick([1, -1, 3]) / advanceUnit(painting),
  ),
  Ts: spacing(
    'Ts',
    ['moved'],
    () => true,
    (painting, pick) => pick(MOVES) / unitOf(painting.matrix, 1),
  ),
  Tr: {
    causes: ['font', 'colour', 'line', 'removed', 'added'],
    moves: true,
    fits: isText,
    edit: (painting, pick) =>
      setParameter(painting, 'Tr', pick([0, 1, 2, 3].filter((mode) => mode !== valueAt(painting, 'Tr'))), pick),
  },
  Td: placing(['Td', 'TD'], 0),
  Tm: placing(['Tm'], 4),
  'TJ kerning': {
    causes: ['moved'],
    moves: true,
    fits: (painting) => isText(painting) && painting.name === 'TJ' && numbersOf(painting).length > 0,
    edit: (painting, pick) => {
      const gap = pick(painting.operands.filter(({ number }) => number !== undefined));
      const thousandths = (1000 * pick([1, -1, 1.5, -2])) / (sizeOf(painting) * advanceUnit(painting));
      return replaceOperand(painting, gap, writeNumber(gap.number + thousandths));
    },
  },
  character: {
    causes: ['text changed'],
    fits: isText,
    edit: (painting, pick, page) => {
      const font = fontOf(painting, page);
      // A subset is sure to hold only the glyphs that the page shows.
      const shown = page.paintings
        .filter((other) => isText(other) && fontId(other, page) === fontId(painting, page))
        .flatMap((other) => stringsOf(other).flatMap(({ string }) => codesOf(string, font)));
      const operand = pick(stringsOf(painting).filter(({ string }) => string.trim()));
      const codes = codesOf(operand.string, font);
      const at = pick([...codes.keys()].filter((index) => codes[index] !== ' '));
      const code = pick([...new Set(shown)].filter((other) => other !== codes[at] && other !== ' '));
      if (at === undefined || code === undefined) return undefined;
      return replaceOperand(painting, operand, writeString(codes.with(at, code).join('')));
    },
  },
};

/** The page's other fonts whose codes are as long. */
function otherFonts(painting, page) {
  const own = fontOf(painting, page);
  const isComposite = (font) => font['/Subtype'] === '/Type0';
  return Object.values(page.resources(painting.set.Tf.stream, '/Font')).filter((id) => {
    const font = page.resolve(id);
    return font && font !== own && isComposite(font) === isComposite(own);
  });
}
