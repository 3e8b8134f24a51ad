// How far a pixel of a lossy or resampled image may be off. The error grows with the detail nearby, until the
// quantisation bounds it. The factors are fitted to scans, photographs and flat artwork of 72 to 300 dpi.
import { CELL } from '../../src/raster/constants';
import { CHANNELS } from '../luma';
import { keepDetailAt, sharedContrast } from './detail';
import { channels } from './planes';
import { cellOfQuarter, quarterOf } from './window';

/** The edge of a JPEG block, in the image's pixels. */
const JPEG_BLOCK: i32 = 8;
/** In cells. It is a block of brightness at 37 dpi. */
const FARTHEST_RINGING: i32 = 8;
/** Levels by which resampling may change an edge, however fine the quantisation. */
const RESAMPLING: i32 = 32;
/** The contrast of colour from which bleeding can leave the range of RGB. */
const VIVID: i32 = 64;

/** Levels, for each channel and each quarter of the window. */
const levels = memory.data(CHANNELS * 4, 4);
let steps: usize = 0;
let pixels: usize = 0;

/** Two maps of cells, which are 0 outside lossy images: the JPEG step, and the edge of an image's pixel in the frame's. */
export function setLossyCells(stepMap: usize, pixelMap: usize, detail: usize): void {
  steps = stepMap;
  pixels = pixelMap;
  keepDetailAt(detail);
}

/**
 * Sets the noise of the window's lossy cells, and none for its others. Returns whether it has any. With `peak`, it is
 * what the odd pixel of the image can reach, where the errors of many coefficients happen to add up.
 */
export function estimateNoise(peak: bool = false): bool {
  memory.fill(levels, 0, CHANNELS * 4);
  const step = greatestIn(steps);
  if (step === 0) return false;
  let colour = 0;
  for (let channel = 1; channel < channels; channel++) {
    const contrast = contrastInBlock(channel);
    colour = max(colour, contrast);
    // Colour is stored at half the resolution, so it bleeds across edges whatever the step.
    setNoise(channel, 8 + step / 4 + (contrast * 3) / 2);
  }
  // Even plain paper loses its grain. Colour that bleeds beyond what RGB can hold changes the brightness too.
  const grain = 6 + step / 3;
  const ringing = min(grain + contrastInBlock(0) / 2, max(RESAMPLING, 10 + (step * 9) / 8));
  setNoise(0, (peak ? (ringing * 3) / 2 : ringing) + max(colour - VIVID, 0) / 2);
  return true;
}

export function isLossy(quarter: i32): bool {
  return load<u8>(steps + cellOfQuarter(quarter)) !== 0;
}

/** For the 16 pixels at a byte of a mask. */
export function noiseAt(channel: i32, index: i32): v128 {
  return v128.load8_splat(levels + channel * 4 + quarterOf(index));
}

export function noiseOfWindow(channel: i32): i32 {
  let most = 0;
  for (let quarter = 0; quarter < 4; quarter++) most = max(most, load<u8>(levels + channel * 4 + quarter) as i32);
  return most;
}

/** The edge, in the frame's pixels, of one stored sample of a channel. */
export function sampleEdge(channel: i32): i32 {
  return greatestIn(pixels) * (channel === 0 ? 1 : 2);
}

function contrastInBlock(channel: i32): i32 {
  return sharedContrast(channel, min((JPEG_BLOCK * sampleEdge(channel) + CELL - 1) / CELL, FARTHEST_RINGING));
}

function setNoise(channel: i32, level: i32): void {
  for (let quarter = 0; quarter < 4; quarter++) {
    if (isLossy(quarter)) store<u8>(levels + channel * 4 + quarter, min(level, 255));
  }
}

function greatestIn(map: usize): i32 {
  let most = 0;
  for (let quarter = 0; quarter < 4; quarter++) most = max(most, load<u8>(map + cellOfQuarter(quarter)) as i32);
  return most;
}
