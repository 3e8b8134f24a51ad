// Writes small PDFs from raw objects, so that a test controls every byte.

/** A stream object. `data` is bytes, or a string with one byte per character. */
export function stream(data, dictionary = '') {
  const bytes = typeof data === 'string' ? data : Buffer.from(data).toString('latin1');
  return `<< ${dictionary} /Length ${bytes.length} >>\nstream\n${bytes}\nendstream`;
}

/** A whole file from object bodies, numbered from 1. Object 1 is the catalog. */
export function assemble(objects, trailer = '') {
  let file = '%PDF-1.7\n%\xe2\xe3\xcf\xd3\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((body, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, 'latin1');
}

const FONTS = { F1: 'Helvetica', F2: 'Times-Roman', F3: 'Courier', F4: 'Helvetica-Bold', F5: 'Times-Italic' };

/**
 * A PDF with the fonts F1 to F5. A page is its content, or `{ content, size, entries, resources, fonts }`.
 * `objects` are numbered from 3, for pages and `catalog` to refer to.
 */
export function makePdf(pages, { objects = [], catalog = '', trailer = '' } = {}) {
  const fonts = Object.entries(FONTS)
    .map(([key, name]) => `/${key} << /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`)
    .join(' ');
  const first = objects.length + 3;
  const bodies = pages.flatMap((page, index) => {
    const {
      content,
      size = [612, 792],
      entries = '',
      resources = '',
      fonts: ownFonts = '',
    } = typeof page === 'string' ? { content: page } : page;
    const contents = `/Contents ${first + 2 * index + 1} 0 R /Resources << /Font << ${fonts} ${ownFonts} >> ${resources} >>`;
    return [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${size.join(' ')}] ${contents} ${entries} >>`,
      stream(content),
    ];
  });
  const kids = pages.map((_, index) => `${first + 2 * index} 0 R`).join(' ');
  const root = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${kids}] >>`,
  ];
  return assemble([...root, ...objects, ...bodies], trailer);
}

/** Content that shows one line, with its baseline at `x`, `y` from the bottom left. */
export function text(line, x = 72, y = 700, size = 12, font = 'F1') {
  return `BT /${font} ${size} Tf ${x} ${y} Td (${line.replace(/[\\()]/g, '\\$&')}) Tj ET\n`;
}

/** A seeded source of numbers from 0 to 1. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
