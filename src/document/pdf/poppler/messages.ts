import { printable } from '../../../model/printable.js';
import type { Message } from '../../document.js';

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
  // An annotation without a rectangle has no place in any viewer.
  /^Bad bounding box for annotation/,
  // Text extraction only.
  /ToUnicode CMap|^Could not parse (ligature component|charref)/,
  // Fonts that load all the same.
  /^(Invalid Font (Weight|Stretch)|Mismatch between font type and embedded font file|Unknown font tag 'ZaDb'$)/,
  /^(Save \(q\)|Restore \(Q\)) operator before d0\/d1|^Bad bounding box in Type 3 glyph/,
  // Operators that had nothing to draw.
  /^(No current point in closepath|Leftover args in content stream|Too many \(\d+\) args to)/,
  // Images that decode by a second way. When that fails too, another message follows.
  /^(Malformed JP2 file format|Unable to read header|Did no succeed opening JPX Stream as \w+, trying as)/,
  // Padding. Where more is left over, the decoder gave up on a part of the image.
  /^\d extraneous bytes? after segment/,
  // Colours that fall back to the device's space.
  /ICCBased color space|^(Can't create (Lab )?transform|Wrong (input|output) color space on transform|DeviceN has no suitable colorant)/,
];

/** Poppler drops the rest of the page after this before release 23.07, and carries on since. */
const EXTRA_RESTORE = { pattern: /^Restoring state when no valid states to pop/, harmlessFrom: 2307 };
/** About the machine, and no concern of any page. */
const CHATTER = /^(Fontconfig (warning|error: No writable cache)|$)/;

const MENDS: [RegExp, string][] = [
  [/language pack|CMap|character collection/, "install Poppler's encoding data (poppler-data), or embed the font"],
  [
    /find a font|display font|non-embedded font|Fontconfig/,
    'embed the font, or install it ("doctor" checks the base fonts)',
  ],
  [EXTRA_RESTORE.pattern, 'use Poppler 23.07 or later, or regenerate the file'],
  [/memory/i, 'lower --dpi or give the process more memory'],
];

/** Null for what is not worth a note. `release` is as `releaseOf` gives it. */
export function sortMessage(line: string, release: number): Message | null {
  const text = line
    .replace(/^[A-Za-z/ ]+ (Error|Warning|Feature)( \(-?\d+\))?: /, '')
    .replace(/(<0a>)+$/, '')
    .trim();
  if (CHATTER.test(text)) return null;
  const harmless = EXTRA_RESTORE.pattern.test(text)
    ? release >= EXTRA_RESTORE.harmlessFrom
    : HARMLESS.some((pattern) => pattern.test(text));
  const mend = harmless ? null : (MENDS.find(([pattern]) => pattern.test(text))?.[1] ?? 'regenerate the file');
  return { text: printable(text.slice(0, 200)), mend };
}
