// Kernels work on memory that the caller lays out. They may read and write up to 64 bytes past the end of a buffer.

export { amplifyDifference, markDifferences } from './difference';
export { countOutsideEnvelope } from './first-look/envelope';
export { clearJumps } from './first-look/jumps';
export { differsBeyond } from './first-look/probe';
export { markBeyondSubpixel } from './first-look/subpixel';
export { isGrey, lumaPatch } from './luma';
export { blur } from './scores/blur';
export { ssimMap } from './scores/ssim';
export { addToTiles, paintMap } from './scores/tiles';
export { lookAtBlock, prepareSecondLook } from './second-look/block';
export { detailBytes } from './second-look/detail';
export { setLossyCells } from './second-look/noise';
export { skipBoxes } from './second-look/skipped';
export { setSlice } from './second-look/slice';
export { sumDifferences } from './shift';

export function heapBase(): usize {
  return __heap_base;
}
