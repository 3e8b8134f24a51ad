import { areaOf, type Box, boxOf, grow, type Size } from '../../model/box.js';
import type { FullScores } from '../../model/report.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { blocksNear, differingCells } from '../../raster/cells.js';
import { SSIM_WINDOW } from '../../raster/constants.js';
import type { Frame } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';

const REACH = SSIM_WINDOW >> 1;
/** Blocks this small stay in the first-level cache, and little that is equal is computed with them. */
const BLOCK = 64;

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
  cells: Box[] = differingCells(arena, frames).boxes(),
  whole: Box = boxOf(frames.original),
): FullScores {
  const { width, height } = whole;
  const { tile, blur } = options;
  const tileCount = Math.ceil(width / tile) * Math.ceil(height / tile);
  // scikit-image refuses an image smaller than its window; here all of its map is averaged.
  const border = Math.min(width, height) > 2 * REACH ? REACH : 0;
  const meanOf = (sigma: number, tiles: number): number => {
    let shortfall = 0;
    forEachMap(arena, frames, cells, sigma, (block, map) => {
      shortfall += arena.kernels.addToTiles(
        map,
        block.x,
        block.y - whole.y,
        block.width,
        block.height,
        width,
        height,
        border,
        tile,
        tiles,
      );
    });
    return 1 - shortfall / ((width - 2 * border) * (height - 2 * border));
  };
  return arena.scoped(() => {
    const tiles = arena.allocateZeroed(tileCount * 8);
    const ssim = meanOf(0, tiles);
    const blurred = blur > 0 ? meanOf(blur, 0) : ssim;
    return { ssim, ssim_blur: blurred, ...tileScores(arena.doubles(tiles, tileCount), whole, options) };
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
  forEachMap(arena, frames, differingCells(arena, frames).boxes(), 0, (block, map) =>
    arena.kernels.paintMap(map, block.width, block.height, image + block.y * width + block.x, width),
  );
  return image;
}

function forEachMap(
  arena: Arena,
  frames: Pair<Frame>,
  cells: Box[],
  sigma: number,
  use: (block: Box, map: number) => void,
): void {
  const { kernels } = arena;
  const weights = gaussianWeights(sigma);
  const radius = weights.length - 1;
  const { edge, reach } = scoringGrid(sigma);
  const stride = edge + 2 * reach + 16;
  const luma = mapSides(() => arena.allocate(stride * stride));
  const planes = radius > 0 ? mapSides(() => arena.allocate(stride * stride)) : luma;
  const [scratch, map, kernel] = [
    arena.allocate(12 * (stride + 8)),
    arena.allocate(edge * edge * 4),
    arena.allocate(weights.length * 4),
  ];
  arena.floats(kernel, weights.length).set(weights);
  for (const block of blocksNear(cells, frames.original, edge, reach)) {
    const patch = grow(block, reach);
    for (const side of SIDES) {
      const { address, width, height } = frames[side];
      kernels.lumaPatch(address, width, height, patch.x, patch.y, patch.width, patch.height, luma[side], stride);
      if (radius > 0)
        kernels.blur(
          luma[side],
          stride,
          block.width + 2 * REACH,
          block.height + 2 * REACH,
          kernel,
          radius,
          scratch,
          planes[side],
        );
    }
    kernels.ssimMap(planes.original, planes.candidate, stride, block.width, block.height, scratch, map);
    use(block, map);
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
