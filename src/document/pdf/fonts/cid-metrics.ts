import type { Point } from '../../../model/box.js';
import type { Objects, PdfDict, Stored } from '../objects/objects.js';

export interface Metrics {
  advance: number;
  origin?: Point;
  /** False where versions of Poppler differ, or the font contradicts itself. */
  sure: boolean;
}

/** The CIDs from `first` to `last` share these values, in ems. */
interface Run {
  first: number;
  last: number;
  values: number[];
}

const DEFAULT_WIDTH = 1000;
/** How far the pen is above the baseline, and the advance. */
const DEFAULT_VERTICAL = [880, -1000];

export function readCidMetrics(
  objects: Objects,
  font: PdfDict | undefined,
  vertical: boolean,
): (cid: number) => Metrics {
  const widths = readRuns(objects, objects.array(font, 'W') ?? [], 1);
  const fallback = objects.integer(font, 'DW') ?? DEFAULT_WIDTH;
  // Some versions of Poppler ignore a default width that is no integer.
  const isFallbackSure = (objects.number(font, 'DW') ?? DEFAULT_WIDTH) === fallback;
  const horizontal = (cid: number): Metrics => {
    const { run, sure } = widths(cid);
    return { advance: run?.values[0] ?? fallback * 0.001, sure: sure && (run !== undefined || isFallbackSure) };
  };
  if (!vertical) return horizontal;

  const heights = readRuns(objects, objects.array(font, 'W2') ?? [], 3);
  const written = objects.numbers(font, 'DW2');
  const [rise = 0, height = 0] = written?.length === 2 ? written : DEFAULT_VERTICAL;
  return (cid) => {
    const { run, sure, isFirst } = heights(cid);
    const width = horizontal(cid);
    const [advance = 0, x = 0, y = 0] = run?.values ?? [height * 0.001, width.advance / 2, rise * 0.001];
    // Poppler searches these runs by their ends, and so may miss a CID inside any but the first.
    const isFound = run ? isFirst || cid === run.last : width.sure && (written !== undefined || !font?.has('DW2'));
    return { advance, origin: { x: -x, y: -y }, sure: sure && isFound };
  };
}

/** Reads a list with `size` numbers to a CID, and gives a search in it. */
function readRuns(
  objects: Objects,
  items: Stored[],
  size: number,
): (cid: number) => { run?: Run; sure: boolean; isFirst: boolean } {
  const runs: Run[] = [];
  let isSound = true;
  const add = (first: unknown, last: unknown, stored: Stored[]): void => {
    const values = stored.map((item) => objects.resolve(item)).filter((value) => typeof value === 'number');
    if (isCid(first) && isCid(last) && values.length === size) {
      runs.push({ first, last, values: values.map((value) => value * 0.001) });
    } else isSound = false;
  };
  for (let at = 0; at + 1 < items.length; at += 2) {
    const [first, next] = [objects.direct(items[at]), objects.direct(items[at + 1])];
    if (Array.isArray(next) && isCid(first)) {
      for (let from = 0; from < next.length; from += size) {
        add(first + from / size, first + from / size, next.slice(from, from + size));
      }
    } else {
      add(first, next, items.slice(at + 2, at + 2 + size));
      at += size;
    }
  }
  runs.sort((a, b) => a.first - b.first);
  return (cid) => {
    const index = lastStartingBy(runs, cid);
    const run = runs[index];
    // Which of the runs that start together Poppler finds depends on how it sorted them.
    const before = runs[index - 1];
    const isTied = before && run && before.first === run.first && !runs.every((other) => agrees(other, run));
    return { run: run && cid <= run.last ? run : undefined, sure: isSound && !isTied, isFirst: index === 0 };
  };
}

function lastStartingBy(runs: Run[], cid: number): number {
  let [low, high] = [-1, runs.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((runs[middle] as Run).first <= cid) low = middle;
    else high = middle;
  }
  return low;
}

function agrees(a: Run, b: Run): boolean {
  return a.first !== b.first || (a.last === b.last && a.values.join() === b.values.join());
}

function isCid(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0;
}
