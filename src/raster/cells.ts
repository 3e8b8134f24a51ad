import { type Box, bottomOf, boxOf, clip, rightOf, type Size } from '../model/box.js';
import type { Pair } from '../model/sides.js';
import { CELL } from './constants.js';
import type { Frame } from './frame.js';
import type { Arena } from './kernels.js';

/** One byte for each 16 × 16 pixel cell of a frame, in the kernels' memory. */
export class CellMap {
  readonly across: number;
  readonly down: number;
  readonly address: number;
  /** It empties when the memory grows. */
  private view?: Buffer;

  constructor(
    private readonly arena: Arena,
    private readonly frame: Size,
  ) {
    this.across = Math.ceil(frame.width / CELL);
    this.down = Math.ceil(frame.height / CELL);
    this.address = arena.allocateZeroed(this.across * this.down);
  }

  get bytes(): Buffer {
    return this.arena.bytes(this.address, this.across * this.down);
  }

  /** Sets every cell that one of the boxes touches. */
  paint(pixelBoxes: Box[], value: number): void {
    const { bytes } = this;
    for (const box of pixelBoxes) {
      const inside = clip(box, boxOf(this.frame));
      if (inside.width === 0 || inside.height === 0) continue;
      const [left, right] = [Math.floor(inside.x / CELL), Math.ceil(rightOf(inside) / CELL)];
      for (let y = Math.floor(inside.y / CELL); y * CELL < bottomOf(inside); y++) {
        bytes.fill(value, y * this.across + left, y * this.across + right);
      }
    }
  }

  has(cell: Box): boolean {
    if (!this.view?.length) this.view = this.bytes;
    return this.view[(cell.y / CELL) * this.across + cell.x / CELL] !== 0;
  }

  /** The boxes, in pixels, of the cells that have a value, row by row. */
  boxes(value = 1): Box[] {
    const { bytes, across, frame } = this;
    const found: Box[] = [];
    for (let index = bytes.indexOf(value); index >= 0; index = bytes.indexOf(value, index + 1)) {
      const [x, y] = [(index % across) * CELL, Math.floor(index / across) * CELL];
      found.push({ x, y, width: Math.min(CELL, frame.width - x), height: Math.min(CELL, frame.height - y) });
    }
    return found;
  }
}

/** The cells in which two frames of one size differ. */
export function differingCells(arena: Arena, { original, candidate }: Pair<Frame>): CellMap {
  const cells = new CellMap(arena, original);
  arena.kernels.markDifferences(original.address, candidate.address, original.width, original.height, cells.address);
  return cells;
}

/** The corners of the blocks, on a grid of `edge` pixels, that lie within `reach` of one of the cells. */
export function blocksNear(cells: Box[], frame: Size, edge: number, reach: number): Box[] {
  const across = Math.ceil(frame.width / edge);
  const blocks = new Set<number>();
  for (const cell of cells) {
    const [right, bottom] = [
      Math.min(rightOf(cell) + reach, frame.width),
      Math.min(bottomOf(cell) + reach, frame.height),
    ];
    for (let row = Math.floor(Math.max(cell.y - reach, 0) / edge); row * edge < bottom; row++) {
      for (let column = Math.floor(Math.max(cell.x - reach, 0) / edge); column * edge < right; column++) {
        blocks.add(row * across + column);
      }
    }
  }
  return [...blocks].map((index) =>
    clip({ x: (index % across) * edge, y: Math.floor(index / across) * edge, width: edge, height: edge }, boxOf(frame)),
  );
}
