// Writes tiny Type 1 and CFF fonts from glyph programs in words.

const PLAIN = {
  hstem: 1,
  vmoveto: 4,
  rlineto: 5,
  hlineto: 6,
  vlineto: 7,
  rrcurveto: 8,
  closepath: 9,
  callsubr: 10,
  return: 11,
  hsbw: 13,
  endchar: 14,
  hintmask: 19,
  rmoveto: 21,
  hmoveto: 22,
  rcurveline: 24,
  rlinecurve: 25,
  vvcurveto: 26,
  hhcurveto: 27,
  callgsubr: 29,
  vhcurveto: 30,
  hvcurveto: 31,
};
const ESCAPED = {
  seac: 6,
  div: 12,
  callothersubr: 16,
  pop: 17,
  setcurrentpoint: 33,
  hflex: 34,
  flex: 35,
  hflex1: 36,
  flex1: 37,
};

const word = (value) => [(value >> 8) & 255, value & 255];
const long = (value) => [...word(value >> 16), ...word(value)];

/** A word such as `#80` is one byte. */
function compile(source, number) {
  return source.split(/\s+/).flatMap((token) => {
    if (token.startsWith('#')) return Number.parseInt(token.slice(1), 16);
    return PLAIN[token] ?? (token in ESCAPED ? [12, ESCAPED[token]] : number(Number(token)));
  });
}

function encrypt(bytes, key) {
  let state = key;
  const cipher = [0, 0, 0, 0, ...bytes].map((plain) => {
    const byte = plain ^ (state >> 8);
    state = ((byte + state) * 52845 + 22719) % 65536;
    return byte;
  });
  return Buffer.from(cipher).toString('latin1');
}

/** `glyphs` are programs by name. They are encoded from code 1 on. */
export function type1(glyphs, { subroutines = [], matrix = '0.001 0 0 0.001 0 0', top = 900, tag = 'ABCDEF' } = {}) {
  const entry = (source) => {
    const data = encrypt(
      compile(source, (value) => [255, ...long(value)]),
      4330,
    );
    return `${data.length} RD ${data}`;
  };
  const all = Object.entries({ '.notdef': '0 500 hsbw endchar', ...glyphs });
  const secret = `dup /Private 8 dict dup begin
/Subrs ${subroutines.length} array
${subroutines.map((source, number) => `dup ${number} ${entry(source)} NP\n`).join('')}ND
2 index /CharStrings ${all.length} dict dup begin
${all.map(([name, source]) => `/${name} ${entry(source)} ND\n`).join('')}end end
mark currentfile closefile\n`;
  return `%!PS-AdobeFont-1.0: Boxes
/FontName /${tag}+Boxes def
/FontType 1 def
/FontMatrix [${matrix}] def
/FontBBox {0 0 400 ${top}} def
/Encoding 256 array
${Object.keys(glyphs)
  .map((name, index) => `dup ${index + 1} /${name} put\n`)
  .join('')}readonly def
currentfile eexec
${encrypt(Buffer.from(secret, 'latin1'), 55665)}`;
}

function index(items) {
  let end = 1;
  const offsets = items.flatMap((item) => {
    end += item.length;
    return word(end);
  });
  return items.length === 0 ? [0, 0] : [...word(items.length), 2, 0, 1, ...offsets, ...items.flat()];
}

/** `glyphs` are pairs of a standard string's number, or a CID, and a program. They are encoded from code 1 on. */
export function cff(glyphs, { subroutines = [], isCidKeyed = false, top = 900, slant = 0 } = {}) {
  const programs = (sources) => index(sources.map((source) => compile(source, (value) => [28, ...word(value)])));
  const entry = (key, ...values) => [...values.flatMap((value) => [29, ...long(value)]), ...key];
  const thousandth = [30, 0xa0, 0x01, 0xff];
  const matrix = [...thousandth, 139, ...(slant ? thousandth : [139]), ...thousandth, 139, 139, 12, 7];
  const layOut = (starts) => {
    const hints = entry([18], 2, starts[4]);
    const inner = [...entry([12, 36], starts[5]), ...entry([12, 37], starts[6])];
    const dict = [
      ...(isCidKeyed ? [...entry([12, 30], 1, 1, 0), ...inner] : [...entry([16], starts[2]), ...hints, ...matrix]),
      ...entry([5], 0, 0, 400, top),
      ...entry([15], starts[1]),
      ...entry([17], starts[3]),
    ];
    return [
      [1, 0, 4, 2, ...index([[66]]), ...index([dict]), ...index([]), ...programs(subroutines)],
      [0, ...glyphs.flatMap(([id]) => word(id))],
      [0, glyphs.length, ...glyphs.map((_, place) => place + 1)],
      programs(['endchar', ...glyphs.map(([, source]) => source)]),
      [139, 20],
      index([[...hints, ...matrix]]),
      Array(glyphs.length + 3).fill(0),
    ];
  };
  const draft = layOut(Array(7).fill(0));
  return Buffer.from(layOut(draft.map((_, part) => draft.slice(0, part).flat().length)).flat());
}
