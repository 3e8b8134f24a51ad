import type { Operand, TextState } from '#libpdf/text';
import type { PdfDict, PdfValue } from '../objects/objects.js';

/** Applies what an operator does to the place and spacing of text. True if that is all that it does. */
export function moveText(state: TextState<PdfDict>, operator: string, operands: Operand[]): boolean {
  const [first, second] = [numberIn(operands[0]), numberIn(operands[1])];
  if (operator === 'Td') state.moveTextPosition(first, second);
  else if (operator === 'TD') state.moveTextPositionAndSetLeading(first, second);
  else if (operator === 'Tm' && operands.length === 6) state.setTextMatrix(...operands.map(numberIn));
  else if (operator === 'cm' && operands.length === 6) state.concatMatrix(...operands.map(numberIn));
  else if (operator === 'BT') state.beginText();
  else if (operator === 'T*') state.moveToNextLine();
  else if (operator === 'Tc') state.charSpacing = first;
  else if (operator === 'Tw') state.wordSpacing = first;
  else if (operator === 'Tz') state.horizontalScale = first;
  else if (operator === 'TL') state.leading = first;
  else if (operator === 'Tr') state.renderMode = first;
  else {
    if (operator === '"') [state.wordSpacing, state.charSpacing] = [first, second];
    if (operator === '"' || operator === "'") state.moveToNextLine();
    return false;
  }
  return true;
}

export function numberIn(operand: Operand | undefined): number {
  return operand?.type === 'number' ? operand.value : 0;
}

export function toValue(operand: Operand | undefined): PdfValue {
  if (operand?.type === 'dict') return new Map([...operand.entries].map(([key, inner]) => [key, toValue(inner)]));
  return operand?.type === 'number' || operand?.type === 'name' || operand?.type === 'string' ? operand.value : null;
}
