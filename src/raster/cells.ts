import { type Box, bottomOf, rightOf, type Size } from '../model/box.js';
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
    const { bytes, across, frame } = this;
    for (const box of pixelBoxes) {
      const left = Math.max(box.x, 0);
      const right = Math.min(rightOf(box), frame.width);
      const top = Math.max(box.y, 0);
      const bottom = Math.min(bottomOf(box), frame.height);
      if (right <= left || bottom <= top) continue;
      for (let y = Math.floor(top / CELL); y * CELL < bottom; y++)
        for (let x = Math.floor(left / CELL); x * CELL < right; x++) bytes[y * across + x] = value;
    }
  }

  /** Empties the cells that are set in another map of the same frame. */
  subtract(other: CellMap): void {
    const { bytes } = this;
    const taken = other.bytes;
    for (let index = 0; index < bytes.length; index++) if (taken[index] !== 0) bytes[index] = 0;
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
      const x = (index % across) * CELL;
      const y = Math.floor(index / across) * CELL;
      found.push({ x, y, width: Math.min(CELL, frame.width - x), height: Math.min(CELL, frame.height - y) });
    }
    return found;
  }

  /**
   * The blocks, on a grid of `edge` pixels, that lie within `reach` of a cell whose lowest bit is set. Up to `joined`
   * that follow each other in a row make one box.
   */
  blocksNear(edge: number, reach: number, joined = 1): Box[] {
    const { bytes, frame } = this;
    const blocks: Box[] = [];
    for (let y = 0; y < frame.height; y += edge) {
      let run: Box | undefined;
      for (let x = 0; x < frame.width; x += edge) {
        const width = Math.min(edge, frame.width - x);
        if (!this.hasAny(bytes, x - reach, y - reach, edge + 2 * reach)) run = undefined;
        else if (run && run.width < joined * edge) run.width += width;
        else {
          run = { x, y, width, height: Math.min(edge, frame.height - y) };
          blocks.push(run);
        }
      }
    }
    return blocks;
  }

  /** In a square of pixels. */
  private hasAny(bytes: Buffer, left: number, top: number, edge: number): boolean {
    const { across, down } = this;
    for (let y = Math.max(Math.floor(top / CELL), 0); y < down && y * CELL < top + edge; y++) {
      for (let x = Math.max(Math.floor(left / CELL), 0); x < across && x * CELL < left + edge; x++)
        if ((bytes[y * across + x] as number) & 1) return true;
    }
    return false;
  }
}

/** The cells in which two frames of one size differ. */
export function differingCells(arena: Arena, { original, candidate }: Pair<Frame>): CellMap {
  const cells = new CellMap(arena, original);
  arena.kernels.markDifferences(original.address, candidate.address, original.width, original.height, cells.address);
  return cells;
}
