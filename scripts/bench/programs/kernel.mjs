// Times the SSIM of two unrelated pages, from colour pixels in memory to a score: kernel.mjs ours|peer.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { KERNEL_BUNDLE } from '../kernel-bundle.mjs';
import { requirePeer } from '../peers.mjs';
import { printSecondsPerCall } from './timing.mjs';

const SIZE = { width: 1275, height: 1650 };

const pages = [30, 60].map(draw);
await (process.argv[2] === 'ours' ? timeOurs() : timePeer());

async function timeOurs() {
  const { makeFrame, scoreFrames, withArena } = await import(pathToFileURL(KERNEL_BUNDLE));
  // The arena outlives this call, since nothing else uses it.
  const arena = withArena((fresh) => fresh);
  const [original, candidate] = pages.map((rgb) => makeFrame(arena, SIZE, rgb));
  const options = { tile: 128, blur: 0, localThreshold: 0.98 };
  await printSecondsPerCall(() => arena.scoped(() => scoreFrames(arena, { original, candidate }, options)));
}

async function timePeer() {
  const { hitchhikersSSIM } = requirePeer('@blazediff/ssim/hitchhikers-ssim');
  const [a, b] = pages.map(withAlpha);
  await printSecondsPerCall(() => hitchhikersSSIM(a, b, undefined, SIZE.width, SIZE.height, { windowStride: 1 }), 5);
}

function draw(page) {
  const args = ['-f', page, '-l', page, '-scale-to-x', SIZE.width, '-scale-to-y', SIZE.height, 'original.pdf'];
  return execFileSync('pdftoppm', args, { maxBuffer: Infinity }).subarray(-3 * SIZE.width * SIZE.height);
}

function withAlpha(rgb) {
  return new Uint8Array((rgb.length / 3) * 4).map((_, at) => (at % 4 === 3 ? 255 : rgb[at - (at >> 2)]));
}
