/** Not embedded, and in an encoding that only Poppler's data files define. Its strings are UCS-2. */
export const JAPANESE_FONT = `<< /Type /Font /Subtype /Type0 /BaseFont /MS-Gothic /Encoding /UniJIS-UCS2-H
  /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /MS-Gothic
  /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 0 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /MS-Gothic /Flags 4 >> >>] >>`;

export function baseFonts(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, `<< /Type /Font /Subtype /Type1 /BaseFont /${name} >>`]));
}

/** A small page for each PDF string. There is no cross-reference table, which Poppler rebuilds in silence. */
export function samplePdf(font: string, strings: string[]): string {
  const pages = strings.flatMap((string, index) => {
    const content = `BT /F 20 Tf 10 12 Td ${string} Tj ET`;
    return [
      `<< /Type /Page /Parent 2 0 R /Contents ${5 + 2 * index} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ];
  });
  const kids = strings.map((_, index) => `${4 + 2 * index} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${strings.length} /Kids [${kids}] /MediaBox [0 0 80 40] /Resources << /Font << /F 3 0 R >> >> >>`,
    font,
    ...pages,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return `%PDF-1.7\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}
