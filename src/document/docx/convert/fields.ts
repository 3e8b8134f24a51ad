/** Fields that LibreOffice would fill from the clock, the machine, the file's own name or another file. */
const UNSTEADY =
  /^\s*((CREATE|PRINT|SAVE)?DATE|(EDIT)?TIME|FILE(NAME|SIZE)|TEMPLATE|USER\w+|INCLUDE\w*|IMPORT|LINK|DDE\w*|DATABASE)\b/i;
/** LibreOffice shows the stored result of a field whose code it does not know. */
const UNKNOWN_CODE = 'STORED ';

/** The start or end of a field, a piece of its code, or the whole code of a simple field; with any prefix. */
const FIELD_PARTS = new RegExp(
  [
    /fldChar\s[^<>]*?fldCharType\s*=\s*["'](?<edge>begin|end)/,
    /(?:delI|i)nstrText(?:\s[^<>]*)?(?<!\/)>(?<piece>[^<]*)/,
    /fldSimple\s[^<>]*?instr\s*=\s*["'](?<whole>[^"']*)/,
  ]
    .map(({ source }) => `<(?:[\\w.-]+:)?${source}`)
    .join('|'),
  'g',
);

interface Code {
  /** Where it starts in the XML. */
  at: number;
  text: string;
}

/** Makes the unsteady fields of a part show what Word last stored in them. */
export function freezeFields(xml: string): string {
  const places = codesIn(xml).flatMap(({ at, text }) => (UNSTEADY.test(text) ? at : []));
  return [0, ...places].map((from, index) => xml.slice(from, places[index])).join(UNKNOWN_CODE);
}

/** In order. A code may be split among runs, and hold other fields. */
function codesIn(xml: string): Code[] {
  const codes: Code[] = [];
  const open: (Code | undefined)[] = [];
  for (const match of xml.matchAll(FIELD_PARTS)) {
    const { edge, piece, whole } = match.groups ?? {};
    const text = piece ?? whole ?? '';
    const code = { at: match.index + match[0].length - text.length, text };
    const begun = open.at(-1);
    if (edge === 'begin') open.push(undefined);
    else if (edge === 'end') open.pop();
    else if (whole !== undefined) codes.push(code);
    else if (begun) begun.text += text;
    else {
      codes.push(code);
      open.splice(-1, 1, code);
    }
  }
  return codes;
}
