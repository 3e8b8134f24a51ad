// A thin stroke is nearly all edge, where anti-aliasing excuses much. Its colour shows only in its solid core.
import { CELL } from '../../src/raster/constants';
import { leastByte, leastIn } from './extremes';
import { channels, HIGH, LOW, margin, plane, stride, VALUE } from './planes';
import { isNearEdge, staysInFrame, WINDOW } from './window';

/** Levels by which solid ink may differ. */
const SAME_INK: i32 = 12;

/** Whether the first cell's darkest or lightest solid ink goes beyond all that the other image has within reach. */
export function solidInkChanged(cell: i32, counted: usize): bool {
  for (let channel = 0; channel < channels; channel++) if (changedIn(channel, cell, counted)) return true;
  return false;
}

function changedIn(channel: i32, cell: i32, counted: usize): bool {
  for (let side = 0; side < 2; side++) {
    for (let flip = 0; flip < 2; flip++) {
      const solid = flip ? LOW : HIGH;
      const own = leastCounted(plane(side, channel, solid) + cell, counted, flip as bool);
      const other = leastAround(plane(1 - side, channel, VALUE) + cell, flip as bool);
      if (other - own <= SAME_INK) continue;
      // Where the other side is blank, it is the mark that is in question and not its colour.
      if (255 - leastAround(plane(1 - side, channel, VALUE) + cell, !flip) - other <= SAME_INK) continue;
      // Unless the other side's extreme is solid too, it is a stroke too thin to show its colour.
      if (leastAround(plane(1 - side, channel, solid) + cell, flip as bool) === other) return true;
    }
  }
  return false;
}

/** Over the cell's counted pixels, but for those that may have drifted out of the other frame. */
function leastCounted(corner: usize, counted: usize, flip: bool): i32 {
  const mask = i8x16.splat(flip ? -1 : 0);
  const nearEdge = isNearEdge(margin);
  let least = i8x16.splat(-1);
  for (let y = 0; y < CELL; y++) {
    let kept = v128.load(counted + y * WINDOW);
    if (nearEdge) kept = v128.and(kept, staysInFrame(y * WINDOW, -margin, -margin, 2 * margin));
    least = i8x16.min_u(least, v128.or(v128.xor(v128.load(corner + y * stride), mask), v128.not(kept)));
  }
  return leastByte(least);
}

/** Over the cell, and as far around it as a mark can drift. */
function leastAround(corner: usize, flip: bool): i32 {
  const reach = margin - 1;
  let least = 255;
  for (let y = -reach; y < reach + CELL; y += CELL) {
    for (let x = -reach; x < reach + CELL; x += CELL)
      least = min(least, leastIn(corner + min(y, reach) * stride + min(x, reach), CELL, flip));
  }
  return least;
}
