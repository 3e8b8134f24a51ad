import type { MaskedText } from '../../../masks/text/mask-text.js';
import { type Box, boundsOf, grow, overlaps } from '../../../model/box.js';
import { indexBoxes, overlapsAny } from '../../../model/box-index.js';
import { quote } from '../../../model/printable.js';
import type { Cause } from './cause.js';

/** In points: how far from masked text a column or a paragraph may be that it changed. */
const REACH = { x: 600, y: 60 };
/** A smaller change of length, in points, moves nothing visibly. */
const LEAST_GROWTH = 0.3;

/** Says where a mask may be behind a cause, and widens one among pushed words to their place on both pages. */
export function withMaskEffects(causes: Cause[], masked: MaskedText | undefined): Cause[] {
  if (!masked || causes.length === 0) return causes;
  const grown = masked.excused.filter(({ kind, growth }) => kind === 'replaced' && Math.abs(growth) > LEAST_GROWTH);
  const grownNear = indexBoxes(grown, ({ boxes }) => grow(boxes.original, REACH.x, REACH.y));
  const pushedAt = indexBoxes(
    masked.excused.filter(({ kind }) => kind === 'pushed'),
    ({ boxes }) => boxes.original,
  );
  const isLone = overlapsAny(masked.lone);
  const effectsOn = ({ kind, title, box, by, effects = [] }: Cause): string[] => {
    if (['text changed', 'added', 'removed'].includes(kind) && isLone(core(box)))
      return ['a mask matches here, but has no match in the same place on the other side'];
    const isRewrap = kind === 'rewrapped' || effects.some((effect) => effect.startsWith('rewraps'));
    const isLayout = (kind === 'moved' && (!by || Math.abs(by.x) > LEAST_GROWTH)) || /^shape: (line )?size/.test(title);
    const near = grownNear(box).filter(({ moved }) => isRewrap || (isLayout && !moved));
    const total = near.reduce((sum, { growth }) => sum + Math.abs(growth), 0);
    const isWithin = near.some(({ boxes }) => overlaps(grow(boxes.original, 0, boxes.original.height), box));
    if (near.length === 0 || (isRewrap ? !isWithin : Math.abs(by?.x ?? 0) > total + 1)) return [];
    const { text, growth } = near.reduce((most, each) => (Math.abs(each.growth) > Math.abs(most.growth) ? each : most));
    const how = `${Math.round(Math.abs(growth) * 10) / 10} pt ${growth > 0 ? 'longer' : 'shorter'}`;
    return [`perhaps because the masked ${quote(text.original)} → ${quote(text.candidate)} is ${how}`];
  };
  return causes.map((cause) => ({
    ...cause,
    box: boundsOf([cause.box, ...pushedAt(core(cause.box)).map(({ boxes }) => boxes.candidate)]),
    effects: [...(cause.effects ?? []), ...effectsOn(cause)],
  }));
}

/** Without what only touches the lines above and below. */
function core(box: Box): Box {
  return grow(box, -box.width / 4, -box.height / 4);
}
