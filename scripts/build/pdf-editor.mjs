// Only --diff-pdf needs the whole of @libpdf/core. It is larger than all the rest, so every bundle shares one copy.
import { build } from 'esbuild';

const FILE = 'pdf-editor.cjs';

export const sharedPdfEditor = {
  name: 'shared-pdf-editor',
  setup(bundle) {
    bundle.onResolve({ filter: /^@libpdf\/core$/ }, () => ({ path: `./${FILE}`, external: true }));
  },
};

export function buildPdfEditor(options) {
  const stdin = { contents: "export * from '@libpdf/core';", resolveDir: '.' };
  return build({ ...options, stdin, outfile: `dist/lib/${FILE}`, plugins: [] });
}
