import { build } from 'esbuild';

/** Imports a TypeScript module, which Node 20 cannot do by itself. */
export async function importSource(path) {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, write: false, format: 'esm' });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
