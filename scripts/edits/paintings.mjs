// Follows a page and its forms far enough to know what each painting operator depends on, and at what scale.
import { numbersOf, readOperators } from './operators.mjs';

const IDENTITY = [1, 0, 0, 1];
/** A page that paints more is followed only this far. */
const MOST_PAINTINGS = 3000;
const DEEPEST_FORM = 8;

const matching = (names, value) => Object.fromEntries(names.split(' ').map((name) => [name, value ?? name]));
/** The part of the state that each operator sets. */
const SETS = {
  ...matching('g rg k sc scn cs', 'fill'),
  ...matching('G RG K SC SCN CS', 'stroke'),
  ...matching('Td TD Tm', 'place'),
  ...matching('w d J j M gs cm Tf Tz Tc Tw Ts Tr'),
};
const PAINTS = {
  ...matching('f F f* S s B B* b b*', 'path'),
  ...matching(`Tj TJ ' "`, 'text'),
  ...matching('Do BI', 'object'),
  sh: 'shading',
};
const SEGMENTS = matching('m l c v y h re');

/**
 * Each painting is its operator with its `type`, the `segments` of its path, the operators that `set` its state, and
 * `matrix`, from its own space (for text, text space) to points as displayed. Matrices leave out the translation.
 * Every operator knows its `stream` and the `matrix` that its operands are in.
 */
export function readPaintings(page) {
  const paintings = [];
  const follow = (stream, inherited, depth) => {
    let state = inherited;
    let textMatrix = IDENTITY;
    let segments = [];
    let clip;
    const saved = [];
    for (const read of readOperators(stream.content)) {
      if (paintings.length >= MOST_PAINTINGS) return;
      const { name, operands } = read;
      const inText = PAINTS[name] === 'text' || name === 'Td' || name === 'TD';
      const operator = { ...read, stream, matrix: inText ? multiply(textMatrix, state.matrix) : state.matrix };
      if (name === 'q') saved.push(state);
      if (name === 'Q') state = saved.pop() ?? state;
      if (name === 'BT') textMatrix = IDENTITY;
      if (name === 'Tm') textMatrix = numbersOf(read);
      if (name === 'cm') state = { ...state, matrix: multiply(numbersOf(read), state.matrix) };
      if (name === 'W' || name === 'W*') clip = operator;
      if (SETS[name]) state = { ...state, set: { ...state.set, [SETS[name]]: operator } };
      if (SEGMENTS[name]) segments.push(operator);
      if (PAINTS[name])
        paintings.push({ ...operator, type: PAINTS[name], segments: [...segments], clip, set: state.set });
      if (PAINTS[name] === 'path' || name === 'n') {
        if (clip) state = { ...state, set: { ...state.set, W: clip } };
        [segments, clip] = [[], undefined];
      }
      const form = name === 'Do' && depth < DEEPEST_FORM && page.form(stream, operands[0]?.name);
      if (form) follow(form, { ...state, matrix: multiply(form.matrix ?? IDENTITY, state.matrix) }, depth + 1);
    }
  };
  follow(page.stream, { matrix: [page.unit, 0, 0, page.unit], set: {} }, 0);
  return paintings;
}

/** The length as displayed of one unit along x (axis 0) or y (axis 1). */
export const unitOf = (matrix, axis) => Math.hypot(matrix[2 * axis], matrix[2 * axis + 1]);

function multiply([a, b, c, d], [e, f, g, h]) {
  return [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h];
}
