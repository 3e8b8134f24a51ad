const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
/** Word's own limit. It also keeps a label short. */
const MAX_SPELLED = 32_767;

const FORMATS = new Map<string, (count: number) => string>([
  ['decimalZero', (count) => String(count).padStart(2, '0')],
  ['lowerLetter', letters],
  ['upperLetter', (count) => letters(count).toUpperCase()],
  ['lowerRoman', roman],
  ['upperRoman', (count) => roman(count).toUpperCase()],
  ['none', () => ''],
]);

/** A list item's number as Word shows it. In a format not known here it is the number with the format's name. */
export function formatCount(count: number, format = 'decimal'): string {
  if (format === 'decimal') return String(count);
  const spell = count >= 1 && count <= MAX_SPELLED ? FORMATS.get(format) : undefined;
  return spell ? spell(count) : `${format}(${count})`;
}

/** After z come aa, bb and so on. */
function letters(count: number): string {
  return String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
}

function roman(count: number): string {
  let [left, numeral] = [count, ''];
  for (const [sign, worth] of ROMAN) {
    numeral += sign.repeat(Math.floor(left / worth));
    left %= worth;
  }
  return numeral;
}
