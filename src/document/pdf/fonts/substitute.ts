import { digest } from '../objects/digest.js';
import type { Encoding } from './encodings.js';
import type { FontSource } from './source.js';
import { FLAGS, standardName, standardWidth } from './standard-fonts.js';

interface Traits {
  encoding: Encoding;
  flags: number;
  widths: (number | undefined)[] | undefined;
  /** The width of the letter m, if Poppler may narrow the substitute to it. */
  m: number | undefined;
}

const NARROWING_STARTS = 0.9;
const SAME_WIDTH = 0.00001;

/**
 * For a simple font that is not embedded. `request` is all that Poppler finds, encodes and scales a substitute by.
 * `face` is the face that the font asks for, without what is only a way of spelling it.
 */
export function describeSubstitute(source: FontSource, traits: Traits): { request: string; face: string } {
  const { objects, descriptor, name, subtype } = source;
  const { encoding, flags, widths, m } = traits;
  const family = objects.text(descriptor, 'FontFamily');
  const weight = objects.number(descriptor, 'FontWeight');
  const stretch = objects.name(descriptor, 'FontStretch');
  const used = widths?.filter((width): width is number => Boolean(width));
  const isFixed = used?.every((width) => Math.abs(width - (used[0] as number)) <= SAME_WIDTH);
  const encoded = [encoding.base, encoding.differences !== undefined];
  const request = digest(JSON.stringify([name, subtype, flags, isFixed, family, weight, stretch, encoded, m]));

  const standard = standardName(name);
  const face = standard ?? name;
  const isBold = weight ? weight > 500 : (flags & FLAGS.bold) !== 0 || face.includes('Bold');
  const isItalic = (flags & FLAGS.italic) !== 0 || /Italic|Oblique/.test(face);
  const isNarrowed = standard && m && m < NARROWING_STARTS * (standardWidth(standard, 'm') ?? 0);
  const marks = [isBold && 'bold', isItalic && 'italic', stretch !== 'Normal' && stretch, isNarrowed && `m=${m}`];
  return { request, face: [face, ...marks.filter(Boolean)].join(' ') };
}
