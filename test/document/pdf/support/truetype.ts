// Writes subsets of a tiny TrueType font, whose glyphs are boxes.

const words = (...values) => Buffer.from(values.flatMap((value) => [(value >> 8) & 255, value & 255]));

/** A glyph is `{ height, bearing }`, or `{ component }` for one that draws the glyph of that number. */
export function trueType(glyphs, { unitsPerEm = 1000, top = 900, extraTables = {} } = {}) {
  const all = [{ height: 100 }, ...glyphs];
  const outlines = all.map(({ height, component }) =>
    component
      ? words(-1, 0, 0, 400, 900, 0x0003, component, 0, 0)
      : words(1, 0, 0, 400, height, 3, 0, 0x0101, 0x0101, 0, 400, 0, -400, 0, 0, height, 0),
  );
  const offsets = [0];
  for (const outline of outlines) offsets.push(offsets.at(-1) + outline.length / 2);
  const tables = Object.entries({
    cmap: words(0, 1, 1, 0, 0, 12, 6, 10 + 2 * all.length, 0, 0, all.length, ...all.keys()),
    glyf: Buffer.concat(outlines),
    head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, unitsPerEm, ...Array(8).fill(0), 0, 0, 400, top, 0, 8, 2, 0, 0),
    hhea: words(1, 0, 900, -100, 0, 500, 0, 0, 400, 1, 0, 0, 0, 0, 0, 0, 0, all.length),
    hmtx: words(...all.flatMap(({ bearing = 0 }) => [500, bearing])),
    loca: words(...offsets),
    maxp: words(1, 0, all.length, 4, 1, 4, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1),
    ...extraTables,
  });
  let offset = 12 + 16 * tables.length;
  const directory = tables.map(([tag, table]) => {
    offset += table.length;
    return Buffer.concat([Buffer.from(tag), words(0, 0, 0, offset - table.length, 0, table.length)]);
  });
  return Buffer.concat([words(1, 0, tables.length, 0, 0, 0), ...directory, ...tables.map(([, table]) => table)]);
}
