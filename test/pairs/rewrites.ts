// Ways of writing a page again that leave its look alone.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makePdf, stream } from '../support/pdf.js';

export function toPdf(page) {
  return makePdf([page], { objects: page.objects });
}

/** Functions from a page to a PDF. `folder` is for their working files. */
export function rewrites(folder, random) {
  const [input, output] = [join(folder, 'in.pdf'), join(folder, 'out.pdf')];
  const through =
    (command, args, result = output) =>
    (page) => {
      writeFileSync(input, toPdf(page));
      execFileSync(command, args, { stdio: 'pipe' });
      return readFileSync(result);
    };
  const ghostscript = (...flags) =>
    through('gs', ['-q', '-sDEVICE=pdfwrite', '-dAutoRotatePages=/None', '-o', output, ...flags, '-f', input]);
  const nudge = (page) => {
    const [dx, dy] = [random(), random()].map((share) => (0.3 * share - 0.15).toFixed(3));
    return { ...page, content: `1 0 0 1 ${dx} ${dy} cm ${page.content}` };
  };
  const scan = (dpi, quality) => (page) => {
    const args = ['-r', `${dpi}`, '-jpeg', '-jpegopt', `quality=${quality}`, '-singlefile', input, output];
    const jpeg = through('pdftoppm', args, `${output}.jpg`)(page);
    const [width, height] = page.size.map((points) => Math.ceil((points * dpi) / 72));
    const image = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`;
    const content = `${page.size[0]} 0 0 ${page.size[1]} 0 0 cm /Scan Do`;
    return makePdf([{ content, size: page.size, resources: '/XObject << /Scan 3 0 R >>' }], {
      objects: [stream(jpeg, image)],
    });
  };
  return {
    plain: toPdf,
    rounded: (page) => toPdf(nudge(page)),
    resized: (page) => toPdf({ ...page, size: [page.size[0] - 0.28, page.size[1] + 0.11] }),
    ghostscript: ghostscript(),
    cairo: through('pdftocairo', ['-pdf', '-noshrink', '-nocenter', input, output]),
    mupdf: through('mutool', ['clean', '-gggz', input, output]),
    qpdf: through('qpdf', ['--object-streams=generate', '--normalize-content=y', input, output]),
    // So that both sides have Ghostscript's fonts, whichever Poppler would substitute.
    embedded: ghostscript('-c', '<< /NeverEmbed [] >> setdistillerparams'),
    outlined: ghostscript('-dNoOutputFonts'),
    'outlined-rounded': (page) => ghostscript('-dNoOutputFonts')(nudge(page)),
    ...Object.fromEntries(
      [150, 200, 300].flatMap((dpi) => [
        [`scan${dpi}`, scan(dpi, 95)],
        [`scan${dpi}-recompressed`, scan(dpi, 85)],
      ]),
    ),
  };
}
