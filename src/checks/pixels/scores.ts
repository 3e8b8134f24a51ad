import { areaOf, type Box, boxOf, grow, type Size } from '../../model/box.js';
import type { FullScores } from '../../model/report.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { type CellMap, differingCells } from '../../raster/cells.js';
import { SSIM_WINDOW } from '../../raster/constants.js';
import type { Frame } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';

const REACH = SSIM_WINDOW >> 1;
/** Little that is equal is computed with blocks this small. */
const BLOCK = 64;
/** So many blocks in a row are computed as one, which saves their margins and still fits the cache. */
const JOINED = 4;

export interface ScoreOptions {
  tile: number;
  blur: number;
  localThreshold: number;
}

/**
 * The scores of two frames of one size. SSIM is exactly 1 out of reach of a difference, so only the rest is computed.
 * The frames may be a band, cut as `scoringGrid` says, of an image that is otherwise equal; `whole` is then that image.
 */
export function scoreFrames(
  arena: Arena,
  frames: Pair<Frame>,
  options: ScoreOptions,
  cells: CellMap = differingCells(arena, frames),
  whole: Box = boxOf(frames.original),
): FullScores {
  const { width, height } = whole;
  const { tile, blur } = options;
  const tileCount = Math.ceil(width / tile) * Math.ceil(height / tile);
  // scikit-image refuses an image smaller than its window; here all of its map is averaged.
  const border = Math.min(width, height) > 2 * REACH ? REACH : 0;
  return arena.scoped(() => {
    const tiles = arena.allocateZeroed(tileCount * 8);
    const shortfalls = { sharp: 0, blurred: 0 };
    forEachMap(arena, frames, cells, blur, (block, map, kind) => {
      const [y, own] = [block.y - whole.y, kind === 'sharp' ? tiles : 0];
      shortfalls[kind] += arena.kernels.addToTiles(
        map,
        block.x,
        y,
        block.width,
        block.height,
        width,
        height,
        border,
        tile,
        own,
      );
    });
    const meanOf = (shortfall: number): number => 1 - shortfall / ((width - 2 * border) * (height - 2 * border));
    return {
      ssim: meanOf(shortfalls.sharp),
      ssim_blur: meanOf(blur > 0 ? shortfalls.blurred : shortfalls.sharp),
      ...tileScores(arena.doubles(tiles, tileCount), whole, options),
    };
  });
}

/** The edge of the blocks in which the map is computed, and how far from itself a pixel counts in it. */
export function scoringGrid(sigma: number): { edge: number; reach: number } {
  const radius = gaussianWeights(sigma).length - 1;
  return { edge: BLOCK * Math.max(1, Math.ceil((4 * radius) / BLOCK)), reach: REACH + radius };
}

/** The address of the SSIM map as a grey image: white is alike. */
export function drawSsimMap(arena: Arena, frames: Pair<Frame>): number {
  const { width } = frames.original;
  const image = arena.allocate(areaOf(frames.original));
  arena.bytes(image, areaOf(frames.original)).fill(255);
  forEachMap(arena, frames, differingCells(arena, frames), 0, (block, map) =>
    arena.kernels.paintMap(map, block.width, block.height, image + block.y * width + block.x, width),
  );
  return image;
}

/** Gives the map of each block near a difference; with a `sigma`, that of the blurred images as well. */
function forEachMap(
  arena: Arena,
  frames: Pair<Frame>,
  cells: CellMap,
  sigma: number,
  use: (block: Box, map: number, kind: 'sharp' | 'blurred') => void,
): void {
  const { kernels } = arena;
  const weights = gaussianWeights(sigma);
  const radius = weights.length - 1;
  const { edge, reach } = scoringGrid(sigma);
  const stride = JOINED * edge + 2 * reach + 16;
  const planes = (): Pair<number> => mapSides(() => arena.allocate(stride * (edge + 2 * reach)));
  const luma = planes();
  const blurred = planes();
  const scratch = arena.allocate(12 * (stride + 8));
  const map = arena.allocate(JOINED * edge * edge * 4);
  const kernel = arena.allocate(weights.length * 4);
  arena.floats(kernel, weights.length).set(weights);
  // The sharp map has no use for the margin that the blur needs.
  const inset = radius * (stride + 1);
  for (const block of cells.blocksNear(edge, reach, JOINED)) {
    const { width: columns, height: rows } = block;
    const patch = grow(block, reach);
    for (const side of SIDES) {
      const { address, width, height } = frames[side];
      kernels.lumaPatch(address, width, height, patch.x, patch.y, patch.width, patch.height, luma[side], stride);
      if (sigma > 0)
        kernels.blur(luma[side], stride, columns + 2 * REACH, rows + 2 * REACH, kernel, radius, scratch, blurred[side]);
    }
    kernels.ssimMap(luma.original + inset, luma.candidate + inset, stride, columns, rows, scratch, map);
    use(block, map, 'sharp');
    if (sigma === 0) continue;
    kernels.ssimMap(blurred.original, blurred.candidate, stride, columns, rows, scratch, map);
    use(block, map, 'blurred');
  }
}

/** From the centre outwards, cut off at four sigmas as in SciPy. */
function gaussianWeights(sigma: number): number[] {
  const radius = Math.floor(4 * sigma + 0.5);
  const weights = Array.from({ length: radius + 1 }, (_, k) => (k === 0 ? 1 : Math.exp(-0.5 * (k / sigma) ** 2)));
  const total = weights.reduce((sum, weight) => sum + 2 * weight, -1);
  return weights.map((weight) => weight / total);
}

function tileScores(
  shortfalls: Float64Array,
  frame: Size,
  { tile, localThreshold }: ScoreOptions,
): Omit<FullScores, 'ssim' | 'ssim_blur'> {
  const across = Math.ceil(frame.width / tile);
  const means = shortfalls
    .map((shortfall, index) => {
      const [x, y] = [(index % across) * tile, Math.floor(index / across) * tile];
      return 1 - shortfall / (Math.min(tile, frame.width - x) * Math.min(tile, frame.height - y));
    })
    .sort();
  const rank = 0.01 * (means.length - 1);
  const [below = 1, above = below] = means.subarray(Math.floor(rank));
  return {
    local_p01: below + (above - below) * (rank % 1),
    local_min: means[0] ?? 1,
    local_bad_fraction: means.filter((mean) => mean < localThreshold).length / means.length,
  };
}
