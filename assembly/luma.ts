import { clampIndex } from './common';

/** Channel 0 is BT.601 luma; 1 and 2 are its blue and red differences around 128. */
export const CHANNELS: i32 = 3;

/** Where there is one colour, more follow. */
const COLOURED_RUN: i32 = 64;
/** Two vectors. V8 would build a constant one anew in each turn of a loop. */
const MASKS = memory.data<i8>([
  -1, -1, 0, -1, -1, 0, -1, -1, 0, -1, -1, 0, 0, 0, 0, 0, 0, -1, -1, -1, 3, -1, -1, -1, 6, -1, -1, -1, 9, -1, -1, -1,
]);

/** The luma of a rectangle of an RGB image. What lies outside the image is its mirror image, as in scikit-image. */
export function lumaPatch(
  image: usize,
  width: i32,
  height: i32,
  left: i32,
  top: i32,
  columns: i32,
  rows: i32,
  out: usize,
  outStride: i32,
): void {
  channelPatch(0, true, image, width, height, left, top, columns, rows, out, outStride);
}

/** One channel of a rectangle. Outside the image it is mirrored, or else continues the edge. */
export function channelPatch(
  channel: i32,
  mirror: bool,
  image: usize,
  width: i32,
  height: i32,
  left: i32,
  top: i32,
  columns: i32,
  rows: i32,
  out: usize,
  outStride: i32,
): void {
  const first = min(max(-left, 0), columns);
  const end = max(min(width - left, columns), first);
  for (let y = 0; y < rows; y++) {
    const row = image + (mirror ? reflect(top + y, height) : clampIndex(top + y, height)) * width * 3;
    const target = out + y * outStride;
    for (let x = 0; x < columns; ) {
      // Left to right, because each call writes whole vectors and so spills into what follows.
      const count = x === first ? max(end - first, 1) : 1;
      const source = mirror ? reflect(left + x, width) : clampIndex(left + x, width);
      convertRow(channel, row + source * 3, target + x, count);
      x += count;
    }
  }
}

function reflect(index: i32, size: i32): i32 {
  if (index >= 0 && index < size) return index;
  const folded = (index < 0 ? -index - 1 : index) % (2 * size);
  return folded < size ? folded : 2 * size - 1 - folded;
}

/** Most of a page is grey, and a grey pixel's luma is any of its bytes. Only the rest needs arithmetic. */
function convertRow(channel: i32, rgb: usize, out: usize, count: i32): void {
  let x = 0;
  while (x < count) {
    if (channel === 0) x += copyGrey(rgb + x * 3, out + x, count - x);
    const some = min(count - x, COLOURED_RUN);
    convert(channel, rgb + x * 3, out + x, some);
    x += COLOURED_RUN;
  }
}

/** Returns how many pixels it took, sixteen at a time, before it met a colour. */
function copyGrey(rgb: usize, out: usize, count: i32): i32 {
  const notBlue = v128.load(MASKS);
  const pick = v128.load(MASKS, 16);
  let x = 0;
  for (; x < count; x += 16) {
    const at = rgb + x * 3;
    if (hasColour(at, notBlue)) break;
    const low = i16x8.narrow_i32x4_s(i8x16.swizzle(v128.load(at), pick), i8x16.swizzle(v128.load(at, 12), pick));
    const high = i16x8.narrow_i32x4_s(i8x16.swizzle(v128.load(at, 24), pick), i8x16.swizzle(v128.load(at, 36), pick));
    v128.store(out + x, i8x16.narrow_i16x8_u(low, high));
  }
  return x;
}

export function isGrey(rgb: usize, count: i32): bool {
  const notBlue = v128.load(MASKS);
  let x = 0;
  for (; x + 16 <= count; x += 16) if (hasColour(rgb + x * 3, notBlue)) return false;
  for (; x < count; x++) if (load<u16>(rgb + x * 3) !== load<u16>(rgb + x * 3, 1)) return false;
  return true;
}

/** Of sixteen pixels, four to a vector. A pixel is grey if its red and its green equal the byte after them. */
function hasColour(at: usize, notBlue: v128): bool {
  const first = v128.or(unlikeNext(at), unlikeNext(at + 12));
  return v128.any_true(v128.and(v128.or(first, v128.or(unlikeNext(at + 24), unlikeNext(at + 36))), notBlue));
}

function unlikeNext(at: usize): v128 {
  return v128.xor(v128.load(at), v128.load(at, 1));
}

/** Weights are in 1/65536. Green's is split over both dot products, as it does not fit 16 signed bits. */
function convert(channel: i32, rgb: usize, out: usize, count: i32): void {
  const green = channel === 0 ? 19235 : channel === 1 ? -10854 : -13719;
  const red = channel === 0 ? 19595 : channel === 1 ? -11059 : 32767;
  const blue = channel === 0 ? 7471 : channel === 1 ? 32767 : -5329;
  const redGreen = i32x4.splat((red & 0xffff) | (green << 16));
  const blueGreen = i32x4.splat((blue & 0xffff) | (green << 16));
  const offset = i32x4.splat(channel === 0 ? 0x8000 : 0x808000);
  const pickRed = i8x16(0, -1, 1, -1, 3, -1, 4, -1, 6, -1, 7, -1, 9, -1, 10, -1);
  const pickBlue = i8x16(2, -1, 1, -1, 5, -1, 4, -1, 8, -1, 7, -1, 11, -1, 10, -1);
  for (let x = 0; x < count; x += 8) {
    const p = v128.load(rgb + x * 3);
    const q = v128.load(rgb + x * 3, 12);
    const low = i32x4.add(
      i32x4.dot_i16x8_s(i8x16.swizzle(p, pickRed), redGreen),
      i32x4.dot_i16x8_s(i8x16.swizzle(p, pickBlue), blueGreen),
    );
    const high = i32x4.add(
      i32x4.dot_i16x8_s(i8x16.swizzle(q, pickRed), redGreen),
      i32x4.dot_i16x8_s(i8x16.swizzle(q, pickBlue), blueGreen),
    );
    const words = i16x8.narrow_i32x4_s(
      i32x4.shr_s(i32x4.add(low, offset), 16),
      i32x4.shr_s(i32x4.add(high, offset), 16),
    );
    v128.store64_lane(out + x, i8x16.narrow_i16x8_u(words, words), 0);
  }
}
