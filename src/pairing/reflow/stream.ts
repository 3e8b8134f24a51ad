/** The words of a page without its running heads. */
export interface Body {
  page: number;
  hashes: Int32Array;
  opensLine: Uint8Array;
}

/** Words from one index up to another. */
export interface Span {
  from: number;
  to: number;
}

/** Of one page's body. */
export interface Excerpt extends Span {
  page: number;
}

const OPENS_PAGE = 2;

/** Consecutive pages, read as one text. */
export class Stream {
  readonly hashes: Int32Array;
  /** 1 for a word that begins a line, and 2 for one that begins a page. */
  readonly opens: Uint8Array;
  /** The index in `bodies` of each word's page. */
  private readonly homes: Int32Array;
  /** The index of each body's first word. */
  private readonly starts: number[];

  constructor(private readonly bodies: Body[]) {
    const length = bodies.reduce((sum, body) => sum + body.hashes.length, 0);
    [this.hashes, this.opens, this.homes] = [new Int32Array(length), new Uint8Array(length), new Int32Array(length)];
    let end = 0;
    this.starts = bodies.map((body, index) => {
      const start = end;
      end += body.hashes.length;
      this.hashes.set(body.hashes, start);
      this.opens.set(body.opensLine, start);
      this.opens.fill(OPENS_PAGE, start, start + 1);
      this.homes.fill(index, start, end);
      return start;
    });
  }

  bodyAt(index: number): Body {
    return this.bodies[this.homes[index] as number] as Body;
  }

  excerpts({ from, to }: Span): Excerpt[] {
    const [first, last] = [this.homes[from] ?? Infinity, this.homes[to - 1] ?? -1];
    return this.bodies.slice(first, last + 1).flatMap(({ page, hashes }, index) => {
      const start = this.starts[first + index] as number;
      const excerpt = { page, from: Math.max(from - start, 0), to: Math.min(to - start, hashes.length) };
      return excerpt.from < excerpt.to ? excerpt : [];
    });
  }
}
