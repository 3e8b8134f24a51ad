// A thin stroke is nearly all edge, where anti-aliasing excuses much. Its colour shows only in its solid core.
import { CELL } from '../../src/raster/constants';
import { leastIn } from './extremes';
import { allowanceFor } from './grain';
import { channels, HIGH, LOW, margin, plane, stride, VALUE } from './planes';

/** Levels by which solid ink may differ. */
const SAME_INK: i32 = 12;

/** Whether a cell's darkest or lightest solid ink goes beyond all that the other image has within reach. */
export function inkChanged(cell: i32): bool {
  for (let channel = 0; channel < channels; channel++) if (changedIn(channel, cell)) return true;
  return false;
}

function changedIn(channel: i32, cell: i32): bool {
  const allowance = i8x16.extract_lane_u(allowanceFor(channel), 0) as i32;
  for (let side = 0; side < 2; side++) {
    for (let flip = 0; flip < 2; flip++) {
      const solid = flip ? LOW : HIGH;
      const own = leastIn(plane(side, channel, solid) + cell, CELL, flip as bool);
      const other = leastAround(plane(1 - side, channel, VALUE) + cell, flip as bool);
      if (other - own <= max(SAME_INK, allowance)) continue;
      // Where the other side is blank, it is the mark that is in question and not its colour.
      if (255 - leastAround(plane(1 - side, channel, VALUE) + cell, !flip) - other <= SAME_INK) continue;
      // Unless the other side's extreme is solid too, it is a stroke too thin to show its colour.
      if (leastAround(plane(1 - side, channel, solid) + cell, flip as bool) === other) return true;
    }
  }
  return false;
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
