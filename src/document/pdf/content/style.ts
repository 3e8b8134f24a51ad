import type { PdfValue, Stored } from '../objects/objects.js';
import type { LineStyle, Scope, State } from './state.js';

const DEVICE_SPACES: Record<string, string> = { g: 'DeviceGray', rg: 'DeviceRGB', k: 'DeviceCMYK' };
const LINE_SETTERS: Record<string, keyof LineStyle> = { w: 'width', J: 'cap', j: 'join', M: 'miterLimit' };
/** By the keys that graphics state dictionaries have for them. */
const OTHER_SETTERS: Record<string, string> = { i: 'FL', ri: 'RI' };

/** Carries out an operator that sets a colour or the style of lines. Any other does nothing. */
export function setStyle(
  operator: string,
  operands: PdfValue[],
  { state, scope }: { state: State; scope: Scope },
): void {
  const [first = null, second] = operands;
  const [line, other, kind] = [LINE_SETTERS[operator], OTHER_SETTERS[operator], operator.toLowerCase()];
  const target = kind === operator ? 'fill' : 'stroke';
  const components = operands.filter((operand) => typeof operand === 'number');
  if (line) state.line = { ...state.line, [line]: first };
  else if (other) state.others = new Map(state.others).set(other, first);
  else if (operator === 'd')
    state.line = { ...state.line, dash: (first as Stored[]).map(Number), phase: second as number };
  else if (kind === 'cs') state[target] = { space: first, components, scope };
  else if (kind in DEVICE_SPACES) state[target] = { space: DEVICE_SPACES[kind] as string, components, scope };
  else if (kind === 'sc' || kind === 'scn') {
    const pattern = operands.find((operand) => typeof operand === 'string');
    state[target] = { ...state[target], components, pattern, scope: pattern ? scope : state[target].scope };
  }
}
