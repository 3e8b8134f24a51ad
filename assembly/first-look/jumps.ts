// Poppler places glyphs on whole pixels vertically, so the least rounding makes some lines of text jump by one.
import { CELL, TALLEST_JUMP } from '../../src/raster/constants';
import { isSubpixelShift } from './subpixel';

const WIDEST: i32 = 400;

const TRIED: u8 = 2;

let a: usize = 0;
let b: usize = 0;
let stride: i32 = 0;
// The ring of pixels around the mark being examined.
let left: i32 = 0;
let top: i32 = 0;
let right: i32 = 0;
let bottom: i32 = 0;

/**
 * Clears from `mask` the marks, met in one cell, that are the same one row higher or lower. A mark must stand free on
 * a plain background, and lie wholly in cells whose byte in `allowed` is set.
 */
export function clearJumps(
  imageA: usize,
  imageB: usize,
  width: i32,
  height: i32,
  cellX: i32,
  cellY: i32,
  allowed: usize,
  mask: usize,
): void {
  a = imageA;
  b = imageB;
  stride = width * 3;
  for (let y = max(cellY, 1); y < min(cellY + CELL, height - 1); y++) {
    for (let x = max(cellX, 1); x < min(cellX + CELL, width - 1); x++) {
      if (load<u8>(mask + y * width + x) !== 1) continue;
      const jumped = surround(x, y, width, height) && isAllowed(allowed, width) && (matches(1) || matches(-1));
      for (let row = top + 1; row < bottom; row++) {
        for (let at = mask + row * width + left + 1; at < mask + row * width + right; at++) {
          if (load<u8>(at) !== 0) store<u8>(at, jumped ? 0 : TRIED);
        }
      }
    }
  }
}

/** Widens the ring around a pixel until it has one colour in both images. */
function surround(x: i32, y: i32, width: i32, height: i32): bool {
  left = x - 1;
  right = x + 1;
  top = y - 1;
  bottom = y + 1;
  while (
    left > 0 &&
    top > 0 &&
    right < width - 1 &&
    bottom < height - 1 &&
    right - left < WIDEST &&
    bottom - top < TALLEST_JUMP
  ) {
    const corner = top * stride + left * 3;
    const rows = bottom - top + 1;
    const columns = right - left + 1;
    const cutLeft = !isPlain(corner, stride, rows);
    const cutRight = !isPlain(corner + (columns - 1) * 3, stride, rows);
    const cutTop = !isPlain(corner, 3, columns);
    const cutBottom = !isPlain(corner + (rows - 1) * stride, 3, columns);
    if (!(cutLeft || cutRight || cutTop || cutBottom)) return true;
    if (cutLeft) left--;
    if (cutRight) right++;
    if (cutTop) top--;
    if (cutBottom) bottom++;
  }
  return false;
}

function isPlain(start: i32, step: i32, count: i32): bool {
  const colour = load<u32>(a + start);
  for (let at = start; at < start + count * step; at += step) {
    if ((((load<u32>(a + at) ^ colour) | (load<u32>(b + at) ^ colour)) & 0xffffff) !== 0) return false;
  }
  return true;
}

function isAllowed(allowed: usize, width: i32): bool {
  const across = (width + CELL - 1) / CELL;
  for (let y = (top + 1) / CELL; y <= (bottom - 1) / CELL; y++) {
    for (let x = (left + 1) / CELL; x <= (right - 1) / CELL; x++)
      if (load<u8>(allowed + y * across + x) === 0) return false;
  }
  return true;
}

function matches(dy: i32): bool {
  for (let y = top + max(-dy, 0); y <= bottom - max(dy, 0); y++) {
    if (!isSubpixelShift(a + y * stride + left * 3, b + (y + dy) * stride + left * 3, right - left + 1, 0))
      return false;
  }
  return true;
}
