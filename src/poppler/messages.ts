import { printable } from '../model/printable.js';

/**
 * Messages after which the page is still drawn in full. Poppler's "Warning" and "Error" say nothing of that, and it has
 * about a thousand messages, so one that is not listed counts as lost content.
 */
const HARMLESS = [
  // The file's structure, which Poppler repairs. Content that a broken reference loses is found in the objects.
  /^(May not be a PDF file|Invalid XRef entry|xref num -?\d+ not found but needed|No valid XRef size|Couldn't find trailer dictionary)/,
  /^(Missing 'endstream'|Bad 'Length' attribute|Unknown operator 'end(stream|obj)'$|Warning: name token is longer)/,
  /hints? (table|stream)|linearization|^Invalid number of (bits|objects|shared object groups)/i,
  // What is not drawn: links, bookmarks, tags, metadata and the list of fields.
  /(annotation|named) (destination|action)|^(Bad destination|Illegal URI-type link|Unknown annotation destination|parseAction|Can't get Fields array)/,
  /^(Mismatched EMC operator|Arg #\d+ to '(BDC|BMC|DP|MP)' operator|Marked Content '.*' is unknown|DID NOT find|Couldn't find group for reference)/,
  // Text extraction only.
  /ToUnicode CMap|^Could not parse (ligature component|charref)/,
  // Fonts that load all the same.
  /^(Invalid Font (Weight|Stretch)|Mismatch between font type and embedded font file|Unknown font tag 'ZaDb'$)/,
  /^(Save \(q\)|Restore \(Q\)) operator before d0\/d1|^Bad bounding box in Type 3 glyph/,
  // Operators that had nothing to draw.
  /^(No current point in closepath|Leftover args in content stream|Too many \(\d+\) args to)/,
  // Images that decode by a second way. When that fails too, another message follows.
  /^(Malformed JP2 file format|Unable to read header|Did no succeed opening JPX Stream as \w+, trying as|\d+ extraneous bytes? after segment)/,
  // Colours that fall back to the device's space.
  /ICCBased color space|^(Can't create (Lab )?transform|DeviceN has no suitable colorant)/,
  /^Fontconfig (warning|error: No writable cache)/,
];

const MENDS: [RegExp, string][] = [
  [/language pack|CMap|character collection/, "install Poppler's encoding data (poppler-data), or embed the font"],
  [
    /find a font|display font|non-embedded font|Fontconfig/,
    'embed the font, or install it ("doctor" checks the base fonts)',
  ],
  [/memory/i, 'lower --dpi or give the process more memory'],
];

export interface Message {
  text: string;
  /** What to do, or null if the message is harmless. */
  mend: string | null;
}

export function sortMessage(line: string): Message {
  const text = line
    .replace(/^[A-Za-z/ ]+ (Error|Warning|Feature)( \(-?\d+\))?: /, '')
    .replace(/(<0a>)+$/, '')
    .trim();
  const harmless = text === '' || HARMLESS.some((pattern) => pattern.test(text));
  const mend = harmless ? null : (MENDS.find(([pattern]) => pattern.test(text))?.[1] ?? 'regenerate the file');
  return { text: printable(text.slice(0, 200)), mend };
}
