import type { ViewReport } from '../html/view.js';
import { compare, OVERVIEW, type Position, TEXT } from './stops.js';

const NAMES: Record<number, string> = { [OVERVIEW]: 'overview', [TEXT]: 'text' };

/** `#change-3` for a stop; any other place is spelt out, as `#file-1/text/2`. */
export function addressOf(position: Position, stops: Position[] = []): string {
  const stop = stops.findIndex((each) => compare(each, position, 'finding') === 0);
  if (stop >= 0) return `#change-${stop + 1}`;
  const { file, page, finding } = position;
  return `#file-${file + 1}/${NAMES[page] ?? page + 1}${finding < 0 ? '' : `/${finding + 1}`}`;
}

/** Undefined for an address that this report does not have. */
export function positionAt(address: string, stops: Position[], { files }: ViewReport): Position | undefined {
  const [, stop, fileNumber, name, finding = 0] =
    /^#(?:change-(\d+)|file-(\d+)\/(\w+)(?:\/(\d+))?)$/.exec(address) ?? [];
  if (stop) return stops[Number(stop) - 1];
  const file = Number(fileNumber) - 1;
  const page = [OVERVIEW, TEXT].find((each) => NAMES[each] === name) ?? Number(name) - 1;
  const exists = page === OVERVIEW ? files[file] : page === TEXT ? files[file]?.text[0] : files[file]?.pages[page];
  return exists && { file, page, finding: Number(finding) - 1 };
}
