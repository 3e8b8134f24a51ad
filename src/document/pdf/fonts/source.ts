import { digest, digester } from '../objects/digest.js';
import { asBuffer, type Objects, type PdfDict, PdfRef, type PdfStream } from '../objects/objects.js';
import { type Characters, readCharacters } from './characters.js';
import { attempt, once } from './lazy.js';
import { readProgram } from './programs/read.js';
import { standardName } from './standard-fonts.js';

/** Reads a stream's data, and deals with any fault in it. */
export type ReadStream = (stream: PdfStream) => Uint8Array;

/** How a stream is stored, what only describes a font, and the drawings of a Type 3 font. */
const LEFT_OUT = new Set('Length Filter DecodeParms DL Metadata CIDSet CharProcs Resources'.split(' '));

export const SUBSET_TAGS = /^([A-Z]{6}\+)+/;
const FONT_FILES = ['FontFile', 'FontFile2', 'FontFile3'];

/** The parts of a font that all its glyphs share. */
export class FontSource {
  readonly subtype: string | undefined;
  readonly name: string;
  readonly descendant: PdfDict | undefined;
  readonly descriptor: PdfDict | undefined;
  readonly file: PdfStream | undefined;
  readonly embedded: boolean;
  /** Whether Poppler may take it for another kind of font than its subtype says. */
  readonly isOdd: boolean;
  readonly characters: Characters;

  constructor(
    readonly objects: Objects,
    readonly dict: PdfDict,
    readonly read: ReadStream,
  ) {
    this.subtype = objects.name(dict, 'Subtype');
    this.descendant = objects.entries(objects.array(dict, 'DescendantFonts')?.[0]);
    const descriptor = objects.dict(this.descendant ?? dict, 'FontDescriptor');
    this.descriptor = descriptor;
    this.name =
      objects.name(dict, 'BaseFont') ??
      objects.name(objects.dict(dict, 'FontDescriptor'), 'FontName') ??
      objects.name(dict, 'Name') ??
      '';
    const fileKey = FONT_FILES.find((key) => descriptor?.get(key) instanceof PdfRef);
    this.file = fileKey ? objects.stream(descriptor, fileKey) : undefined;
    this.embedded = this.subtype === 'Type3' || this.file !== undefined;
    this.isOdd =
      this.subtype === 'Type0'
        ? !/^CIDFontType[02]$/.test(objects.name(this.descendant, 'Subtype') ?? '')
        : this.descendant !== undefined || (fileKey !== undefined && (this.subtype === 'Type3' || !this.file));
    this.characters = readCharacters(objects, dict, read);
  }

  readonly program = once(() => {
    const data = this.file && !this.isOdd ? asBuffer(this.read(this.file)) : undefined;
    return data && attempt(() => readProgram(data));
  });

  /** What all subsets of the embedded font have in common. Undefined if it can be compared only whole. */
  readonly face = once(() => {
    const face = attempt(() => this.program()?.face());
    // Poppler drops a font that has no Unicode map if it lacks the data on the font's collection.
    const needs = this.descendant && !this.objects.stream(this.dict, 'ToUnicode') && this.collection();
    return face && digest(`${face} ${needs || 'Adobe-Identity'}`);
  });

  readonly whole = once(() => digester(this.objects, LEFT_OUT)(this.dict));

  /** What decides the height of a word's box. */
  readonly lineMetrics = once(() => {
    const [ascent, descent] = ['Ascent', 'Descent'].map((key) => this.objects.number(this.descriptor, key));
    const kind = this.descendant ? this.objects.name(this.dict, 'Encoding') : standardName(this.name);
    return `${ascent} ${descent} ${this.embedded} ${kind}`;
  });

  /** The character collection of a composite font. */
  collection(): string {
    const info = this.objects.dict(this.descendant, 'CIDSystemInfo');
    const [registry, ordering] = ['Registry', 'Ordering'].map((key) => this.objects.text(info, key));
    return registry === undefined || ordering === undefined ? 'Adobe-Identity' : `${registry}-${ordering}`;
  }
}
