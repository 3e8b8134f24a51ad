import { decodeTextString } from '#libpdf';
import { ContentStreamParser, KNOWN_OPERATORS, type Operand } from '#libpdf/text';
import type { Reading } from './reading.js';

/** How version 1 read a file, faults included. Stored snapshots depend on it, so nothing here may be mended. */
export const VERSION_1: Reading = {
  text,
  name: (name) => Buffer.from(name, 'latin1').toString(),
  uri: text,
  xml: (packet) => new TextDecoder().decode(packet),
  content,
  knowsNull: false,
  hasAdditions: false,
};

/** How many numbers each takes. Those that were missing counted as 0. */
const NUMERIC = new Map(Object.entries({ Td: 2, TD: 2, Tc: 1, Tw: 1, Tz: 1, TL: 1, Tr: 1, Tm: 6, cm: 6 }));
const BARE = new Set(['BT', 'ET', 'T*', 'q', 'Q', 'EMC', 'BX', 'EX']);
const PAINTING = new Set(['S', 's', 'f', 'F', 'f*', 'B', 'B*', 'b', 'b*', 'sh']);
const RESOURCES = new Map(Object.entries({ Do: 'XObject', gs: 'ExtGState', Tf: 'Font', BDC: 'Properties' }));

function text(string: Uint8Array): string {
  const isUtf8 = string[0] === 0xef && string[1] === 0xbb && string[2] === 0xbf;
  return isUtf8 ? new TextDecoder().decode(string) : decodeTextString(string);
}

/** Version 1 made other sense of malformed content than Poppler does. This writes what it saw as sound content. */
function content(data: Buffer, lacks?: (category: string, name: string) => boolean): Buffer {
  const lines: string[] = [];
  for (const { operator, operands = [] } of new ContentStreamParser(data)) {
    const resource = (name?: Operand): string =>
      name?.type !== 'name' || lacks?.(RESOURCES.get(operator) ?? '', Buffer.from(name.value).toString('latin1'))
        ? '/#00'
        : written(name);
    lines.push(rewritten(operator, operands, resource));
  }
  return Buffer.from(lines.join('\n'));
}

function rewritten(operator: string, operands: Operand[], resource: (name?: Operand) => string): string {
  const [first, second] = operands;
  const number = (index: number): string => (operands[index]?.type === 'number' ? written(operands[index]) : '0');
  const count = NUMERIC.get(operator);
  if (count === 6 && operands.length !== 6) return '';
  if (count) return `${Array.from({ length: count }, (_, index) => number(index)).join(' ')} ${operator}`;
  if (BARE.has(operator)) return operator;
  if (PAINTING.has(operator)) return '0 0 1 1 re f';
  switch (operator) {
    case 'TJ':
      return `${written(first)} TJ`;
    case 'Tj':
    case "'":
    case '"': {
      const spacing = operator === '"' ? `${number(0)} Tw ${number(1)} Tc` : '';
      return `${spacing} ${operator === 'Tj' ? '' : 'T*'} [${written(operands.at(-1))}] TJ`;
    }
    case 'Tf':
      return `${resource(first)} ${number(1)} Tf`;
    case 'Do':
    case 'gs':
      return `${resource(first)} ${operator}`;
    case 'BMC':
    case 'BDC':
      return `${first?.type === 'name' ? written(first) : '/Span'} ${second?.type === 'name' ? resource(second) : written(second)} BDC`;
    case 'BI':
      return 'BI /W 1 /H 1 ID x EI';
    default:
      return Object.hasOwn(KNOWN_OPERATORS, operator) ? '' : 'unknown';
  }
}

function written(operand: Operand | undefined): string {
  switch (operand?.type) {
    case 'number':
      return String(operand.value).includes('e') ? operand.value.toFixed(20) : String(operand.value);
    case 'name':
      return `/${Buffer.from(operand.value).toString('hex').replace(/../g, '#$&')}`;
    case 'string':
      return `<${Buffer.from(operand.value).toString('hex')}>`;
    case 'array':
      return `[${operand.items.map(written).join(' ')}]`;
    case 'dict':
      return `<<${[...operand.entries].map(([value, inner]) => `${written({ type: 'name', value })} ${written(inner)}`).join(' ')}>>`;
    default:
      return 'null';
  }
}
