import type { Excused, MaskedText } from '../../../masks/text/mask-text.js';
import { type Box, boundsOf, encloses, grow, overlaps } from '../../../model/box.js';
import { indexBoxes, overlapsAny } from '../../../model/box-index.js';
import { quote } from '../../../model/printable.js';
import type { Cause } from './cause.js';

/** In points: how far from masked text the rows of its table may be. */
const REACH = { x: 600, y: 60 };
/** In points. Smaller changes of length or place are rounding. */
const LEAST = 0.3;
const NO_PARTNER = 'a mask matches here, but has no match in the same place on the other side';

/** Says where a mask may be behind a cause, and widens one among pushed words to their place on both pages. */
export function withMaskEffects(causes: Cause[], masked: MaskedText | undefined): Cause[] {
  if (!masked || causes.length === 0) return causes;
  const grownNear = indexBoxes(
    masked.excused.filter(({ kind, growth }) => kind === 'replaced' && Math.abs(growth) > LEAST),
    ({ boxes }) => grow(boxes.original, REACH.x, REACH.y),
  );
  const pushedAt = indexBoxes(
    masked.excused.filter(({ kind }) => kind === 'pushed'),
    ({ boxes }) => boxes.original,
  );
  const isLone = overlapsAny(masked.lone);
  const hasShifted = overlapsAny(causes.filter(isSideways).map(({ box }) => box));
  // A wider column moves something in the row of the match, and in other rows too.
  const widensColumn = (match: Excused, { box, by }: Cause): boolean => {
    const row = rowOf(match);
    const isPushedAlike = ({ boxes }: Excused): boolean =>
      Math.abs(boxes.candidate.x - boxes.original.x - (by?.x ?? 0)) <= LEAST;
    if (match.moved || encloses(grow(row, 0, row.height / 2), box)) return false;
    return hasShifted(core(row)) || pushedAt(core(row)).some(isPushedAlike);
  };
  const blamed = (cause: Cause): Excused[] => {
    if (cause.kind === 'rewrapped')
      return grownNear(cause.box).filter((match) => overlaps(grow(rowOf(match), 0, rowOf(match).height), cause.box));
    const near = isSideways(cause) ? grownNear(cause.box).filter((match) => widensColumn(match, cause)) : [];
    const total = near.reduce((sum, { growth }) => sum + Math.abs(growth), 0);
    return Math.abs(cause.by?.x ?? 0) <= total + 1 ? near : [];
  };
  return causes.map((cause) => {
    const isUnpaired = ['text changed', 'added', 'removed'].includes(cause.kind) && isLone(core(cause.box));
    return {
      ...cause,
      box: boundsOf([cause.box, ...pushedAt(core(cause.box)).map(({ boxes }) => boxes.candidate)]),
      effects: [...(cause.effects ?? []), ...(isUnpaired ? [NO_PARTNER] : blame(blamed(cause)))],
    };
  });
}

function blame(matches: Excused[]): string[] {
  const [most] = matches.toSorted((a, b) => Math.abs(b.growth) - Math.abs(a.growth));
  if (!most) return [];
  const how = `${Math.round(Math.abs(most.growth) * 10) / 10} pt ${most.growth > 0 ? 'longer' : 'shorter'}`;
  return [`perhaps because the masked ${quote(most.text.original)} → ${quote(most.text.candidate)} is ${how}`];
}

function isSideways({ kind, by, title }: Cause): boolean {
  return kind === 'moved' ? !by || Math.abs(by.x) > LEAST : /^shape: (line )?size/.test(title);
}

function rowOf({ boxes }: Excused): Box {
  return grow(boxes.original, REACH.x, 0);
}

/** Without what only touches its neighbours. */
function core(box: Box): Box {
  return grow(box, -Math.min(box.width, box.height) / 4);
}
