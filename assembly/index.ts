// Kernels work on memory that the caller lays out. They may read and write up to 64 bytes past the end of a buffer.
export { blur } from './blur';
export { lookAtBlock, prepareCloseLook } from './close-look';
export { amplifyDifference, markDifferences } from './difference';
export { countOutsideEnvelope } from './envelope';
export { clearJumps } from './jumps';
export { lumaPatch } from './luma';
export { sumDifferences } from './shift';
export { skipBoxes } from './skipped';
export { markUnslid } from './slides';
export { ssimMap } from './ssim';
export { addToTiles, paintMap } from './tiles';

export function heapBase(): usize {
  return __heap_base;
}
