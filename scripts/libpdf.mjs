// @libpdf/core exports only its whole editor, with 2 MB of fonts and certificate code. Both plugins here turn
// `#libpdf` into just the parser's parts (typed in src/pdf/libpdf.d.ts), which is why its version is pinned.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const LIBRARY = fileURLToPath(import.meta.resolve('@libpdf/core'));
const PARTS =
  'applyPredictor, BruteForceParser, decodeTextString, DocumentParser, FilterPipeline, Scanner, TokenReader, XRefParser';
const SILENCE = 'const console = { warn() {} };';
// `#libpdf/text` (typed in src/pdf/libpdf-text.d.ts) is a module of its own, which only structure snapshots load.
const TEXT_PARTS = `ContentStreamParser, Matrix, parseFont, parseToUnicode, PdfArray, PdfDict, PdfName, PdfNumber,
  PdfStream, TextState`;

export const libpdfForEsbuild = {
  name: 'libpdf',
  setup(bundle) {
    bundle.onResolve({ filter: /^#libpdf$/ }, () => ({ path: LIBRARY, suffix: '?parser' }));
    bundle.onResolve({ filter: /^#libpdf\/text$/ }, () => ({ path: LIBRARY, suffix: '?text' }));
    bundle.onLoad({ filter: /index\.mjs$/ }, ({ suffix }) => {
      const parts = { '?parser': PARTS, '?text': TEXT_PARTS }[suffix];
      if (!parts) return undefined;
      const source = readFileSync(LIBRARY, 'utf8').replace(/^export \{.*$/m, `export { ${parts} };`);
      return { contents: SILENCE + source, resolveDir: dirname(LIBRARY), pluginData: 'parser' };
    });
    // Signatures are never read, and src/pdf/streams.ts puts Node's zlib in the place of pako.
    bundle.onResolve({ filter: /^(pako|pkijs|asn1js)$/ }, ({ path, pluginData }) =>
      pluginData === 'parser' ? { path, namespace: 'unused' } : undefined,
    );
    bundle.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

export const libpdfForVitest = {
  name: 'libpdf',
  enforce: 'pre',
  resolveId: (id) => (id === '#libpdf' ? '\0libpdf' : undefined),
  async load(id) {
    if (id !== '\0libpdf') return undefined;
    const options = { bundle: true, write: false, format: 'esm', platform: 'node', plugins: [libpdfForEsbuild] };
    const { outputFiles } = await build({ stdin: { contents: "export * from '#libpdf';" }, ...options });
    return outputFiles[0].text;
  },
};
