import { type Matrix, multiply } from '../../../model/matrix.js';
import { PdfStream, type PdfValue } from '../objects/objects.js';
import type { Painted } from './device.js';
import type { Frame, Operator, Operators } from './frame.js';
import { operatorKey } from './lexer.js';
import { PATH_OPERATORS } from './path.js';
import { applyParameters, copyOf, lookUp } from './state.js';
import { STYLE_OPERATORS } from './style.js';
import { TEXT_OPERATORS } from './text.js';

const nothing = (): void => undefined;

const OTHER_OPERATORS: Operators = {
  q: ['', ({ saved, state, cursor }) => saved.push([copyOf(state), cursor.matrix])],
  Q: ['', restore],
  cm: ['nnnnnn', ({ state }, ...matrix: Matrix) => (state.ctm = multiply(matrix, state.ctm))],
  gs: ['/', setParameters],
  Do: ['/', paintObject],
  sh: ['/', (frame, name: string) => frame.interpreter.device.shading(resource(frame, 'Shading', name), frame.state)],
  BMC: ['/', (frame, tag: string) => frame.interpreter.openMark(frame, tag, undefined)],
  BDC: ['/?', (frame, tag: string, properties: PdfValue) => frame.interpreter.openMark(frame, tag, properties)],
  EMC: ['', (frame) => frame.interpreter.closeMark(frame)],
  BX: ['', (frame) => frame.leniency++],
  EX: ['', (frame) => frame.leniency--],
  MP: ['/', nothing],
  DP: ['/?', nothing],
  d0: ['nn', nothing],
  d1: ['nnnnnn', nothing],
};

/** By the keys that the lexer gives. */
export const OPERATORS: ReadonlyMap<number, Operator> = new Map(
  Object.entries({ ...TEXT_OPERATORS, ...PATH_OPERATORS, ...STYLE_OPERATORS, ...OTHER_OPERATORS }).map(
    ([name, operator]) => [operatorKey(name), operator],
  ),
);

function restore(frame: Frame): void {
  const [state, textMatrix] = frame.saved.pop() ?? [];
  // Poppler restores the text matrix, but not the place in it.
  if (!state || (frame.inText && textMatrix !== frame.cursor.matrix))
    frame.interpreter.device.irregular('a state is restored out of turn');
  frame.state = state ?? frame.state;
}

function setParameters(frame: Frame, name: string): void {
  const { objects, device } = frame.interpreter;
  const dict = objects.resolve(resource(frame, 'ExtGState', name).entry);
  if (dict instanceof Map) applyParameters(objects, frame.state, dict, name, frame.scope);
  else device.irregular('a graphics state is missing');
}

function paintObject(frame: Frame, name: string): void {
  const { interpreter, state, scope } = frame;
  const { objects, device } = interpreter;
  const painted = resource(frame, 'XObject', name);
  const value = objects.resolve(painted.entry);
  if (!(value instanceof PdfStream)) device.fault('an image or form is missing', painted);
  else if (objects.name(value, 'Subtype') === 'Image') device.image(painted, state);
  else {
    if (objects.name(value, 'Subtype') !== 'Form') device.irregular('a form does not say that it is one');
    const inner = copyOf(state);
    device.form(painted, inner, () => interpreter.runForm(value, scope, inner));
  }
}

function resource({ interpreter, scope }: Frame, category: string, name: string): Painted {
  return { entry: lookUp(interpreter.objects, scope, category, name), name, scope };
}
