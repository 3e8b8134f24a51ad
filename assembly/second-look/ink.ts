// Ink is whatever differs from the commonest colour around. Paper needs no explanation: it is what marks uncover.
import { SEAMS } from '../../src/raster/constants';
import { absoluteDifference } from '../common';
import { noiseAt } from './noise';
import { channels, plane, SURROUNDINGS, stride, surroundingsOf, VALUE } from './planes';
import { narrowGaps, uncoveredEdges } from './seams';
import { bySide, flagsOfQuarter, MASK_BYTES, quarterOf, WINDOW } from './window';

/** Paper is looked for in every third row and column. */
const SAMPLED: i32 = 3;

const histogram = memory.data(256 * 2, 16);

/** Sets the counted pixels that are ink in the mask at `out`. Returns whether the paper is plain, and no pattern. */
export function findInk(window: i32, counted: usize, out: usize): bool {
  const paper = surroundingsOf(window) + commonestPixel(plane(0, 0, VALUE) + surroundingsOf(window));
  const shade = load<u8>(plane(0, 0, VALUE) + paper);
  const shades = i8x16.splat(shade);
  for (let index = 0; index < MASK_BYTES; index += 16) {
    const at = window + (index / WINDOW) * stride + (index % WINDOW);
    const seams = (flagsOfQuarter(quarterOf(index)) & SEAMS) !== 0;
    let inked = v128.and(bySide(inkOf(0, at, index, paper), inkOf(1, at, index, paper)), v128.load(counted + index));
    for (let side = 0; side < 2; side++) {
      const luma = plane(side, 0, VALUE) + at;
      const other = plane(1 - side, 0, VALUE) + at;
      inked = v128.andnot(inked, v128.or(narrowGaps(luma, 1, shades), narrowGaps(luma, stride, shades)));
      if (seams)
        inked = v128.andnot(inked, v128.or(uncoveredEdges(luma, other, 1), uncoveredEdges(luma, other, stride)));
    }
    v128.store(out + index, inked);
  }
  return (load<u16>(histogram + (shade as i32) * 2) as i32) * SAMPLED * SAMPLED * 2 >= SURROUNDINGS * SURROUNDINGS;
}

function inkOf(side: i32, at: i32, index: i32, paper: i32): v128 {
  let inked = i8x16.splat(0);
  for (let channel = 0; channel < channels; channel++) {
    const away = absoluteDifference(
      v128.load(plane(side, channel, VALUE) + at),
      v128.load8_splat(plane(0, channel, VALUE) + paper),
    );
    inked = v128.or(inked, i8x16.gt_u(away, i8x16.avgr_u(noiseAt(channel, index), i8x16.splat(1))));
  }
  return inked;
}

/** Fills the histogram of the surroundings, and gives the offset of a pixel with the commonest value. */
function commonestPixel(values: usize): i32 {
  memory.fill(histogram, 0, 256 * 2);
  let most = 0;
  let offset = 0;
  for (let y = 0; y < SURROUNDINGS; y += SAMPLED) {
    for (let at = y * stride; at < y * stride + SURROUNDINGS; at += SAMPLED) {
      const bin = histogram + (load<u8>(values + at) as i32) * 2;
      const count = (load<u16>(bin) as i32) + 1;
      store<u16>(bin, count);
      if (count <= most) continue;
      most = count;
      offset = at;
    }
  }
  return offset;
}
