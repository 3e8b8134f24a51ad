import { join } from 'node:path';
import { ROOT } from '../setup/run.mjs';

/** Two folders below the package's, like every bundle, so that it finds the kernels. */
export const KERNEL_BUNDLE = join(ROOT, '.bench/kernel/scores.mjs');

/** The package does not export its pixel code, so the benchmark bundles the part that it times. */
export async function bundleKernel() {
  const { build } = await import('esbuild');
  const contents = ['raster/frame', 'raster/kernels', 'checks/pixels/scores']
    .map((name) => `export * from './src/${name}.ts';`)
    .join('');
  await build({
    stdin: { contents, resolveDir: ROOT },
    outfile: KERNEL_BUNDLE,
    bundle: true,
    format: 'esm',
    platform: 'node',
  });
}
