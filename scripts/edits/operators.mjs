// Splits a content stream into operators. It shares nothing with the product, so that their faults cannot cancel out.

const TOKEN = /%[^\r\n]*|<<|>>|<[^<>]*>|[[\](]|\/?[^\0\t\n\f\r ()<>[\]{}/%]+|\//g;
const ESCAPES = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '\n': '', '\r': '', '\r\n': '' };

/**
 * Each operator is `{ name, operands, start, end }`, and each operand `{ start, end }` with its `number`, `string` or
 * `name`. Arrays are flattened. `content` has one byte per character.
 */
export function readOperators(content) {
  const operators = [];
  let operands = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(content); match; match = TOKEN.exec(content)) {
    const [token, start] = [match[0], match.index];
    if (token.startsWith('%')) continue;
    if (token === '(') TOKEN.lastIndex = endOfString(content, start);
    if (token === 'BI') TOKEN.lastIndex = endOfImage(content, start);
    const end = TOKEN.lastIndex;
    if (/^[A-Za-z'"]/.test(token) && !/^(true|false|null)$/.test(token)) {
      operators.push({ name: token, operands, start: operands[0]?.start ?? start, end });
      operands = [];
    } else operands.push({ start, end, ...readOperand(content.slice(start, end)) });
  }
  return operators;
}

export const numbersOf = (operator) => operator.operands.flatMap(({ number }) => number ?? []);
export const writeNumber = (number) => `${Number(number.toFixed(6))}`;
export const writeString = (string) => `<${Buffer.from(string, 'latin1').toString('hex')}>`;

function readOperand(token) {
  if (/^[-+.\d]/.test(token)) return { number: Number.parseFloat(token) || 0 };
  if (token.startsWith('/')) {
    return { name: token.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))) };
  }
  if (token.startsWith('(')) return { string: token.slice(1, -1).replace(/\\([0-7]{1,3}|\r\n|.)/gs, unescaped) };
  if (!/^<[^<]/.test(token)) return {};
  // A lone last digit is followed by an implied 0. Buffer drops the 0 where there is no such digit.
  return { string: Buffer.from(`${token.replace(/[^\da-f]/gi, '')}0`, 'hex').toString('latin1') };
}

function unescaped(_, code) {
  return /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8) & 255) : (ESCAPES[code] ?? code);
}

function endOfString(content, start) {
  let depth = 0;
  for (let at = start; at < content.length; at++) {
    if (content[at] === '\\') at++;
    else if (content[at] === '(') depth++;
    else if (content[at] === ')' && --depth === 0) return at + 1;
  }
  return content.length;
}

function endOfImage(content, start) {
  const end = /[\s>]EI(?=\s[\s -~]{8}|\s[\s -~]*$|$)/g;
  end.lastIndex = start;
  return end.test(content) ? end.lastIndex : content.length;
}
