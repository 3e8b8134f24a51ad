const [BASELINE, EXTENDED, PROGRESSIVE, HUFFMAN_TABLES, START, END, SCAN, RESTART_INTERVAL] = [
  0xc0, 0xc1, 0xc2, 0xc4, 0xd8, 0xd9, 0xda, 0xdd,
];

interface Frame {
  width: number;
  height: number;
  /** Each component's blocks across and down in one unit, by its id. */
  sampling: Map<number, [number, number]>;
}

/** For each run of 16 bits: the length of the code that it starts with, times 256, plus the code's symbol. */
type Codes = Uint16Array;

/**
 * Whether a JPEG's data ends before `rows` rows are coded. The end marker says little: writers leave it out of whole
 * images, and tools add it to cut ones. So the blocks of the usual kind, one sequential scan, are counted.
 */
export function isJpegCutShort(data: Buffer, rows: number, columns = 0): boolean {
  const tables = new Map<number, Buffer>();
  let frame: Frame | undefined;
  let interval = 0;
  let at = data.indexOf(Buffer.from([0xff, START]));
  if (at < 0) return true;
  for (at += 2; at >= 0 && at + 4 <= data.length; at = data.indexOf(0xff, at)) {
    const marker = data[at + 1] as number;
    if (marker === END) break;
    if (marker === 0xff || marker < BASELINE || (marker >= 0xd0 && marker <= START)) {
      at++;
      continue;
    }
    const end = at + 2 + data.readUInt16BE(at + 2);
    const body = data.subarray(at + 4, end);
    // Poppler would fill each row from several of the JPEG's, and leave the rest blank.
    if (marker <= PROGRESSIVE && word(body, 3) < columns) return true;
    if (marker === BASELINE || marker === EXTENDED) frame = readFrame(body, rows);
    else if (marker === HUFFMAN_TABLES) readTables(body, tables);
    else if (marker === RESTART_INTERVAL) interval = word(body, 0);
    else if (marker === SCAN) {
      const blocks = frame && blocksOfUnit(body, frame, tables);
      if (!frame || !blocks) return !data.includes(Buffer.from([0xff, END]), end);
      return !holdsUnits(new Bits(data, end), blocks, unitCount(frame), interval);
    }
    at = Math.max(end, at + 2);
  }
  return true;
}

function word(data: Buffer, at: number): number {
  return (data[at] ?? 0) * 256 + (data[at + 1] ?? 0);
}

function readFrame(body: Buffer, rows: number): Frame {
  const sampling: Frame['sampling'] = new Map();
  for (let at = 6; at + 2 < body.length; at += 3) {
    const factors = body[5] === 1 ? 0x11 : (body[at + 1] as number);
    sampling.set(body[at] as number, [factors >> 4, factors & 15]);
  }
  // Scanners write the header before they know the height.
  return { width: word(body, 3), height: Math.min(word(body, 1) || rows, rows), sampling };
}

function unitCount({ width, height, sampling }: Frame): number {
  const size = (axis: 0 | 1): number => 8 * Math.max(1, ...[...sampling.values()].map((factors) => factors[axis]));
  return Math.ceil(width / size(0)) * Math.ceil(height / size(1));
}

function readTables(body: Buffer, tables: Map<number, Buffer>): void {
  for (let at = 0; at + 17 <= body.length; ) {
    const end = at + 17 + body.subarray(at + 1, at + 17).reduce((sum, count) => sum + count, 0);
    tables.set(body[at] as number, body.subarray(at + 1, end));
    at = end;
  }
}

function expand(table: Buffer): Codes {
  const codes = new Uint16Array(2 ** 16);
  let [next, symbol] = [0, 16];
  for (let length = 1; length <= 16; length++) {
    for (let left = table[length - 1] as number; left > 0; left--) {
      codes.fill(length * 256 + (table[symbol++] ?? 0), next, next + 2 ** (16 - length));
      next += 2 ** (16 - length);
    }
  }
  return codes;
}

/** The codes for each block's first and later coefficients. Undefined unless this scan holds the whole image. */
function blocksOfUnit(scan: Buffer, frame: Frame, tables: Map<number, Buffer>): [Codes, Codes][] | undefined {
  if (scan[0] !== frame.sampling.size) return undefined;
  const blocks: [Codes, Codes][] = [];
  for (let index = 0; index < frame.sampling.size; index++) {
    const [across = 0, down = 0] = frame.sampling.get(scan[1 + 2 * index] ?? -1) ?? [];
    const choice = scan[2 + 2 * index] ?? 0;
    const [first, later] = [tables.get(choice >> 4), tables.get(0x10 | (choice & 15))];
    if (!first || !later || across * down === 0) return undefined;
    blocks.push(...Array<[Codes, Codes]>(across * down).fill([expand(first), expand(later)]));
  }
  return blocks.length > 0 ? blocks : undefined;
}

function holdsUnits(bits: Bits, blocks: [Codes, Codes][], units: number, interval: number): boolean {
  // The last unit is spared: some encoders drop its final bits.
  for (let unit = 1; unit < units; unit++) {
    for (const [first, later] of blocks) {
      bits.coefficient(first);
      for (let index = 1; index < 64; index++) {
        const symbol = bits.coefficient(later);
        if ((symbol & 15) === 0 && symbol !== 0xf0) break;
        index += symbol >> 4;
      }
    }
    if (bits.overrun() || (unit % interval === 0 && !bits.restart())) return false;
  }
  return true;
}

/** The coded data of a scan. Past its end it gives zeros, as decoders do. */
class Bits {
  private buffer = 0;
  private count = 0;
  private invented = 0;

  constructor(
    private readonly data: Buffer,
    private at: number,
  ) {}

  /** Skips a code and the value after it, and gives the code's symbol. */
  coefficient(codes: Codes): number {
    this.fill();
    const code = codes[(this.buffer >>> (this.count - 16)) & 0xffff] || 16 * 256;
    this.count -= code >> 8;
    this.fill();
    this.count -= code & 15;
    return code & 255;
  }

  overrun(): boolean {
    return this.invented > this.count;
  }

  /** Moves past the next marker. False if that is no restart marker. */
  restart(): boolean {
    const { data } = this;
    while (this.at < data.length && !(data[this.at] === 0xff && (data[this.at + 1] ?? 0) % 0xff !== 0)) this.at++;
    this.count = this.invented = 0;
    this.at += 2;
    return ((data[this.at - 1] ?? 0) & 0xf8) === 0xd0;
  }

  private fill(): void {
    for (; this.count < 16; this.count += 8) {
      const byte = this.at < this.data.length ? (this.data[this.at] as number) : -1;
      const ended = byte < 0 || (byte === 0xff && this.data[this.at + 1] !== 0);
      if (ended) this.invented += 8;
      else this.at += byte === 0xff ? 2 : 1;
      this.buffer = (this.buffer << 8) | (ended ? 0 : byte);
    }
  }
}
