import { PdfStream, type PdfValue } from '../objects/objects.js';
import { Syntax } from '../objects/syntax.js';
import type { ContentLexer, TokenKind } from './lexer.js';

/** What each operator takes: a number, an integer, a name, a string, an array, or anything. `*` is any count. */
const SIGNATURES = new Map(
  Object.entries({
    '': 'B B* BT BX EMC ET EX F Q S T* W W* b b* f f* h n q s',
    n: 'G M TL Tc Ts Tw Tz g i w',
    i: 'J Tr j',
    nn: 'TD Td d0 l m',
    nnn: 'RG rg',
    nnnn: 'K k re v y',
    nnnnnn: 'Tm c cm d1',
    '/': 'BMC CS Do MP cs gs ri sh',
    '/n': 'Tf',
    '/?': 'BDC DP',
    '(': "' Tj",
    'nn(': '"',
    '[': 'TJ',
    '[n': 'd',
    '*': 'SC SCN sc scn',
  }).flatMap(([signature, operators]) => operators.split(' ').map((operator) => [operator, signature])),
);

const MOST_DEPTH = 100;

/** Whether an operator can be carried out. Like Poppler, it drops operands that come before its own. */
export function takeOperands(operator: string, operands: PdfValue[]): boolean {
  const signature = SIGNATURES.get(operator);
  if (signature === '*') return true;
  if (signature === undefined || operands.length < signature.length) return false;
  if (operands.length > signature.length) operands.splice(0, operands.length - signature.length);
  for (let index = 0; index < signature.length; index++) if (!fits(operands[index], signature[index])) return false;
  return true;
}

/** The value that starts with the lexer's present token. */
export function readOperand(lexer: ContentLexer, kind: TokenKind, depth = 0): PdfValue {
  if (kind === 'number') return lexer.number();
  if (kind === 'string') return lexer.string();
  if (kind === 'name') return lexer.name();
  if (kind !== 'open' || depth > MOST_DEPTH) {
    lexer.ambiguous ||= kind !== 'word';
    return kind === 'word' && lexer.text() !== 'null' ? lexer.text() === 'true' : null;
  }
  const isArray = lexer.end - lexer.start === 1;
  const items: PdfValue[] = [];
  for (let next = lexer.next(); next !== 'close' && next !== 'end'; next = lexer.next())
    items.push(readOperand(lexer, next, depth + 1));
  lexer.ambiguous ||= isArray !== (lexer.end - lexer.start === 1);
  if (isArray) return items;
  return new Map(items.flatMap((key, index) => (index % 2 === 0 ? [[String(key), items[index + 1] ?? null]] : [])));
}

export function readInlineImage({ data, start, imageStart, end }: ContentLexer): PdfStream {
  const dict = new Syntax(data.subarray(start, imageStart)).dict('ID');
  // A copy, so that the whole content is not kept.
  const bytes = Buffer.from(data.subarray(imageStart, end - 'EI'.length));
  return new PdfStream(dict, () => bytes);
}

function fits(operand: PdfValue | undefined, type: string | undefined): boolean {
  if (type === 'n') return typeof operand === 'number';
  if (type === '(') return operand instanceof Uint8Array;
  if (type === '/') return typeof operand === 'string';
  if (type === '[') return Array.isArray(operand);
  return type !== 'i' || Number.isInteger(operand);
}
