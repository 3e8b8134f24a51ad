import type { PdfValue, Stored } from '../objects/objects.js';
import type { Frame, Operator, Operators } from './frame.js';
import type { LineStyle } from './state.js';

type Target = 'fill' | 'stroke';

/** The operators that set a colour or the style of lines. */
export const STYLE_OPERATORS: Operators = {
  ...colourOperators('fill', (name) => name),
  ...colourOperators('stroke', (name) => name.toUpperCase()),
  w: lineOperator('n', 'width'),
  J: lineOperator('i', 'cap'),
  j: lineOperator('i', 'join'),
  M: lineOperator('n', 'miterLimit'),
  d: [
    '[n',
    ({ state }, dash: Stored[], phase: number) => (state.line = { ...state.line, dash: dash.map(Number), phase }),
  ],
  i: otherOperator('n', 'FL'),
  ri: otherOperator('/', 'RI'),
};

function colourOperators(target: Target, spell: (name: string) => string): Operators {
  const inDevice =
    (space: string) =>
    ({ state, scope }: Frame, ...operands: number[]): void => {
      state[target] = { space, components: operands, scope };
    };
  const inSpace = ({ state, scope }: Frame, operands: PdfValue[]): void => {
    const components = operands.filter((operand) => typeof operand === 'number');
    const pattern = operands.find((operand) => typeof operand === 'string');
    state[target] = { space: state[target].space, components, pattern, scope: pattern ? scope : state[target].scope };
  };
  const inPlainSpace = (frame: Frame, operands: PdfValue[]): void => {
    if (operands.every((operand) => typeof operand === 'number')) inSpace(frame, operands);
    else frame.interpreter.device.irregular('an operator has the wrong operands');
  };
  return {
    [spell('g')]: ['n', inDevice('DeviceGray')],
    [spell('rg')]: ['nnn', inDevice('DeviceRGB')],
    [spell('k')]: ['nnnn', inDevice('DeviceCMYK')],
    [spell('cs')]: ['/', (frame: Frame, space: string) => inDevice(space)(frame)],
    [spell('sc')]: unlessEmpty(spell('sc'), inPlainSpace),
    [spell('scn')]: unlessEmpty(spell('scn'), inSpace),
  };
}

/** Qt writes one without operands, which every reader skips. */
function unlessEmpty(name: string, setColour: (frame: Frame, operands: PdfValue[]) => void): Operator {
  const run = (frame: Frame, operands: PdfValue[]): void => {
    if (operands.length > 0) setColour(frame, operands);
    else frame.interpreter.device.harmless?.(`Incorrect number of arguments in '${name}' command`);
  };
  return ['*', run];
}

function lineOperator(takes: string, property: keyof LineStyle): Operator {
  return [takes, ({ state }, value: number) => (state.line = { ...state.line, [property]: value })];
}

/** `key` is what a graphics state dictionary calls it. */
function otherOperator(takes: string, key: string): Operator {
  return [takes, ({ state }, value: PdfValue) => (state.others = new Map(state.others).set(key, value))];
}
