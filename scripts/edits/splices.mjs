// The ways of changing one operator. Each gives a splice: the `text` for `start` to `end` of a `stream`.
import { numbersOf, writeNumber } from './operators.mjs';
import { unitOf } from './paintings.mjs';

export const sourceOf = ({ stream, start, end }) => stream.content.slice(start, end);

export const replace = ({ stream, start, end }, text) => ({ stream, start, end, text });

export function replaceOperand(operator, { start, end }, text) {
  const { content } = operator.stream;
  return replace(operator, `${content.slice(operator.start, start)} ${text} ${content.slice(end, operator.end)}`);
}

export function addTo(operator, index, amount) {
  const numbers = numbersOf(operator).map((number, at) => writeNumber(at === index ? number + amount : number));
  return replace(operator, `${numbers.join(' ')} ${operator.name}`);
}

/** Moves the point whose x is operand `index` along one of its axes, by `points` as displayed. */
export function movePoint(operator, index, axis, points) {
  return addTo(operator, index + axis, points / unitOf(operator.matrix, axis));
}

/** The value in force at a painting of a parameter that is one number. */
export function valueAt(painting, name) {
  const initial = { w: 1, M: 10, Tz: 100 }[name] ?? 0;
  return painting.set[name] ? numbersOf(painting.set[name])[0] : initial;
}

/** Puts `setting` in force for one painting. Text cannot be wrapped in q and Q, so `undo` follows it. */
export function setAround(painting, setting, undo) {
  const whole = { ...painting, start: painting.segments[0]?.start ?? painting.start };
  return replace(
    whole,
    painting.type === 'text' ? `${setting} ${sourceOf(whole)} ${undo}` : `q ${setting} ${sourceOf(whole)} Q`,
  );
}

/**
 * Gives a parameter new operands. Half the time that is where the page sets it; otherwise, and where the page never
 * does, it is for this painting alone, which is harder to find.
 */
export function setParameter(painting, name, operands, pick) {
  const setting = `${typeof operands === 'number' ? writeNumber(operands) : operands} ${name}`;
  const setter = painting.set[name];
  if (setter && pick([true, false])) return replace(setter, setting);
  return setAround(painting, setting, setter ? sourceOf(setter) : `${valueAt(painting, name)} ${name}`);
}
