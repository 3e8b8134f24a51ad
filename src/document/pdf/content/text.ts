import { IDENTITY, type Matrix } from '../../../model/matrix.js';
import type { Font } from '../fonts/font.js';
import type { Glyph } from '../fonts/glyph.js';
import type { Stored } from '../objects/objects.js';
import type { Frame, Operators } from './frame.js';
import { isInvisible, lookUp } from './state.js';

export const TEXT_OPERATORS: Operators = {
  BT: ['', begin],
  ET: ['', (frame) => (frame.inText = false)],
  Tc: ['n', ({ state }, spacing: number) => (state.charSpacing = spacing)],
  Tw: ['n', ({ state }, spacing: number) => (state.wordSpacing = spacing)],
  TL: ['n', ({ state }, leading: number) => (state.leading = leading)],
  Ts: ['n', ({ state }, rise: number) => (state.rise = rise)],
  Tr: ['i', ({ state }, mode: number) => (state.renderMode = mode)],
  Tz: ['n', ({ state }, percent: number) => (state.horizontalScale = percent / 100)],
  Tf: ['/n', setFont],
  Td: ['nn', ({ cursor }, x: number, y: number) => cursor.moveLine(x, y)],
  TD: ['nn', moveWithLeading],
  Tm: ['nnnnnn', ({ cursor }, ...matrix: Matrix) => cursor.reset(matrix)],
  'T*': ['', nextLine],
  Tj: ['(', show],
  TJ: ['[', showAll],
  "'": ['(', showOnNextLine],
  '"': ['nn(', showSpaced],
};

function begin(frame: Frame): void {
  frame.inText = true;
  frame.cursor.reset(IDENTITY);
}

function setFont({ interpreter, state, scope }: Frame, name: string, size: number): void {
  state.fontName = name;
  state.font = lookUp(interpreter.objects, scope, 'Font', name);
  state.fontSize = size;
}

function moveWithLeading({ cursor, state }: Frame, x: number, y: number): void {
  cursor.moveLine(x, y);
  state.leading = -y;
}

function nextLine({ cursor, state }: Frame): void {
  cursor.moveLine(0, -state.leading);
}

function showSpaced(frame: Frame, wordSpacing: number, charSpacing: number, bytes: Uint8Array): void {
  Object.assign(frame.state, { wordSpacing, charSpacing });
  showOnNextLine(frame, bytes);
}

function showOnNextLine(frame: Frame, bytes: Uint8Array): void {
  nextLine(frame);
  show(frame, bytes);
}

function showAll(frame: Frame, parts: Stored[]): void {
  for (const part of parts) {
    if (typeof part === 'number') skip(frame, part);
    else if (part instanceof Uint8Array) show(frame, part);
  }
}

function skip({ interpreter, state, cursor }: Frame, thousandths: number): void {
  const font = interpreter.fontOf(state.font);
  if (!font) return;
  const vertical = isVertical(font, interpreter);
  cursor.advance((-thousandths / 1000) * state.fontSize * (vertical ? 1 : state.horizontalScale), vertical);
}

function show({ interpreter, state, scope, cursor, inText }: Frame, bytes: Uint8Array): void {
  if (bytes.length === 0) return;
  const { device } = interpreter;
  // Poppler would go on from wherever the last text ended, even outside this form.
  if (!inText) device.irregular('text is shown outside a text object');
  const font = interpreter.fontOf(state.font);
  if (!font) {
    device.fault(
      'text has no font',
      isInvisible(state) ? undefined : { entry: state.font, name: state.fontName, scope },
    );
    return;
  }
  const vertical = isVertical(font, interpreter);
  const stretch = vertical ? 1 : state.horizontalScale;
  const glyphs = font.decode(bytes);
  const { pens } = cursor;
  let pen = 0;
  for (let index = 0; index < glyphs.length; index++) {
    const glyph = glyphs[index] as Glyph;
    const spacing = state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0);
    pen += (device.advance(glyph, font) * state.fontSize + spacing) * stretch;
    pens[index + 1] = pen;
  }
  device.text({ glyphs, font, matrix: cursor.atPen(state), pens }, state, scope);
  cursor.advance(pen, vertical);
}

function isVertical(font: Font, { device }: Frame['interpreter']): boolean {
  return font.vertical && device.writesVertically;
}
