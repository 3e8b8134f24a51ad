import type { Colour, NamedSpace } from '../../display-list.js';
import { type GivenColour, lookUp, type Scope } from '../content/state.js';
import { decodeName, type Objects, type PdfValue, type Stored } from '../objects/objects.js';

const SHORT_NAMES: Record<string, string> = { G: 'DeviceGray', RGB: 'DeviceRGB', CMYK: 'DeviceCMYK' };
const COMPONENTS: Record<string, number> = { DeviceGray: 1, CalGray: 1, DeviceRGB: 3, CalRGB: 3, DeviceCMYK: 4 };
const DEFAULTS = ['DefaultGray', 'DefaultRGB', 'DefaultCMYK'];
/** What Poppler draws for each mix of full inks, and blends between. Cyan is the index's lowest bit, black its highest. */
const INK_CORNERS = [
  0xffffff, 0x00adef, 0xec008c, 0x2e3192, 0xfff200, 0x00a650, 0xed1c24, 0x363639, 0x231f20, 0x000f24, 0x240000,
  0x000002, 0x1c1a00, 0x001300, 0x220000, 0x000000,
];

/** Gives colours a form in which those of two files can be compared. */
export class Colours {
  constructor(
    private readonly objects: Objects,
    private readonly describe: (stored: Stored | undefined) => string,
    private readonly irregular: (reason: string) => void,
    private readonly inDetail: boolean,
  ) {}

  colour({ space: given, components: values, scope }: GivenColour): Colour {
    const { objects } = this;
    const space = this.spaceOf(given, scope);
    const [family, profile] = Array.isArray(space) ? space.map((part) => objects.resolve(part)) : [space];
    const count = family === 'ICCBased' ? objects.integer(profile, 'N') : COMPONENTS[String(family)];
    if (typeof space === 'string' && !count && space !== 'Pattern') this.irregular('a colour space is missing');
    // Poppler then keeps the colour before.
    const due = family === 'DeviceN' && Array.isArray(profile) ? profile.length : (count ?? (family === 'Lab' ? 3 : 1));
    if (values.length > 0 && values.length !== due) this.irregular('a colour has the wrong number of components');
    const components = values.length > 0 || !count ? values : count === 4 ? [0, 0, 0, 1] : Array(count).fill(0);
    const rgb = components.length === count ? roughRgb(components) : undefined;
    const colour: Colour =
      rgb && (space === 'DeviceGray' || space === 'DeviceRGB')
        ? { kind: 'colour', space: 'rgb', components: rgb.map((level) => level / 255), rgb }
        : { kind: 'colour', space: this.describe(space), components, rgb };
    if (this.inDetail) colour.named = this.named(space, scope);
    return colour;
  }

  /** Undefined if the lists are not made in detail. */
  named(given: Stored | undefined, scope: Scope): NamedSpace | undefined {
    if (!this.inDetail || given === undefined) return undefined;
    const [family, second] = [this.spaceOf(given, scope)].flat().map((part) => this.objects.resolve(part));
    if (typeof family !== 'string') return undefined;
    const inks = family === 'Separation' || family === 'DeviceN' ? [second].flat() : [];
    return { family, inks: inks.map((ink) => decodeName(String(this.objects.resolve(ink)))) };
  }

  takesPatterns({ space, scope }: GivenColour): boolean {
    return this.objects.resolve([this.spaceOf(space, scope)].flat()[0]) === 'Pattern';
  }

  /** What an image's or a shading's colours depend on besides its own objects. */
  surroundings(holder: Stored | undefined, scope: Scope): string {
    const { objects } = this;
    const own = objects.get(holder, 'ColorSpace') ?? objects.get(holder, 'CS');
    const names = [...DEFAULTS, ...[own].flat().filter((part) => typeof part === 'string')];
    return names
      .flatMap((name) => lookUp(objects, scope, 'ColorSpace', name) ?? [])
      .map(this.describe)
      .join();
  }

  private spaceOf(given: Stored, scope: Scope): PdfValue {
    const named = (name: string): PdfValue => this.objects.resolve(lookUp(this.objects, scope, 'ColorSpace', name));
    const space = (typeof given === 'string' && named(given)) || this.objects.resolve(given);
    const [only] = Array.isArray(space) && space.length === 1 ? space : [space];
    if (typeof only !== 'string') return space;
    const name = SHORT_NAMES[only] ?? only;
    return named(name.replace('Device', 'Default')) ?? name;
  }
}

function roughRgb(components: number[]): number[] {
  const levels = components.map((value) => Math.max(0, Math.min(value, 1)));
  if (levels.length < 4) return [0, 1, 2].map((channel) => 255 * (levels[channel % levels.length] as number));
  const weights = INK_CORNERS.map((_, corner) =>
    levels.reduce((weight, level, ink) => weight * ((corner >> ink) & 1 ? level : 1 - level), 1),
  );
  return [16, 8, 0].map((shift) =>
    INK_CORNERS.reduce((sum, rgb, corner) => sum + ((rgb >> shift) & 255) * (weights[corner] as number), 0),
  );
}
