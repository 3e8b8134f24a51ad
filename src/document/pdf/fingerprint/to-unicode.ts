import { Unreadable } from '../objects/objects.js';

const BLOCK = /\sbeginbf(char|range)\s([^e]*(?:e(?!ndbf)[^e]*)*)endbf\1\s/g;
const CHAR = /\s*<([\da-f]+)>\s*()<([\da-f]+)>\s*/giy;
const RANGE = /\s*<([\da-f]+)>\s*<([\da-f]+)>\s*(?:<([\da-f]+)>|\[([\s\da-f<>]*)\])\s*/giy;

/** The text of each code, as UTF-16 in hex. Throws Unreadable unless the map is in the plainest form. */
export function readToUnicode(data: Buffer, codeBytes: number): Map<number, string> {
  const source = data.toString('latin1');
  if (/[^ -~\t\r\n]/.test(source)) throw new Unreadable('odd Unicode map');
  const texts = new Map<number, string>();
  const set = (code: number, hex: string, offset: number): void => {
    const last = Number.parseInt(hex.slice(-4), 16) + offset;
    if (!/^([\da-f]{4}){1,8}$/i.test(hex) || last > 0xffff || texts.has(code)) throw new Unreadable('odd Unicode map');
    // Poppler takes U+0000 for no text, and falls back on the code.
    texts.set(code, last === 0 ? `none ${code}` : `${hex.slice(0, -4).toLowerCase()}:${last}`);
  };
  const rest = source.replace(BLOCK, (_, kind: string, body: string) => {
    const unread = body.replace(
      kind === 'char' ? CHAR : RANGE,
      (_, low: string, high: string, one?: string, many = '') => {
        const first = Number.parseInt(low, 16);
        const count = Number.parseInt(high || low, 16) - first + 1;
        const listed = one ? undefined : [...String(many).matchAll(/<([^>]*)>/g)].map((match) => match[1] ?? '');
        const sized = low.length === 2 * codeBytes && (high || low).length === low.length;
        if (!sized || count < 1 || (listed && listed.length !== count)) throw new Unreadable('odd Unicode map');
        for (let index = 0; index < count; index++) set(first + index, one ?? listed?.[index] ?? '', one ? index : 0);
        return '';
      },
    );
    if (unread.trim()) throw new Unreadable('odd Unicode map');
    return ' § ';
  });
  // Anything but plain words may end Poppler's reading early, hide a block, or map codes in another way.
  const words = rest.replace(/%[ -~]*(?=[\r\n])|\([\w +.,-]*\)|<[\da-f]+>|<<|>>/gi, ' ');
  if (/[^\w\s§/+.,[\]-]|usecmap|begin(bf|cid)/.test(words)) throw new Unreadable('odd Unicode map');
  return texts;
}
