import { type Matrix, multiply, scaleOf, toMatrix } from '../../../model/matrix.js';
import { quote } from '../../../model/printable.js';
import type { Context, DisplayItem, Gradient, Ink, Paint, Press, SoftMask, Stroke } from '../../display-list.js';
import {
  type GivenColour,
  type GivenSoftMask,
  initialState,
  lookUp,
  type Scope,
  type State,
} from '../content/state.js';
import type { DamageFinder } from '../damage/page.js';
import { decodeName, type Objects, type PdfStream, type Stored } from '../objects/objects.js';
import { Colours } from './colours.js';

/** What marked content, groups and annotations lend to the items in them. */
export interface Surroundings extends Omit<Context, 'clip'> {
  opacity: number;
  actual?: { text: string };
}

export const ON_PAGE: Surroundings = {
  blend: 'Normal',
  softMasks: [],
  effects: '',
  hints: '',
  opacity: 1,
  shown: { drawn: true, screen: true, print: true },
};

interface Host {
  /** Lists the items of a tile or a soft mask. `subject` names it, should it be damaged. */
  record(subject: string, entry: Stored | undefined, scope: Scope, state: State): DisplayItem[];
  irregular(reason: string): void;
  inDetail: boolean;
}

const TRANSFER = ['TR', 'TR2'];
const SEPARATING = ['BG', 'BG2', 'UCR', 'UCR2', 'HT', 'HTO', 'UseBlackPtComp'];
const OPAQUE = { BM: 'Normal', CA: 1, ca: 1, AIS: false, SMask: 'None' };

/** Turns the graphics state into the paints and contexts of a display list. */
export class Styles {
  readonly colours: Colours;
  private readonly patterns = new WeakMap<GivenColour, Paint>();
  /** Items that follow each other mostly share these, and are then compared and copied sooner. */
  private lastFill?: { colour: GivenColour; ink: Ink };
  private lastStroke?: Pick<State, 'line' | 'ctm'> & { colour: GivenColour; ink: Stroke };
  private readonly masks = new WeakMap<GivenSoftMask, SoftMask>();
  private last?: Pick<State, 'clip' | 'blend' | 'softMask' | 'others'> & { around: Surroundings; context: Context };

  constructor(
    readonly objects: Objects,
    private readonly describe: (stored: Stored | undefined) => string,
    private readonly damage: DamageFinder,
    private readonly host: Host,
  ) {
    this.colours = new Colours(objects, describe, host.irregular, host.inDetail);
  }

  fill({ fill: colour, fillOpacity }: State, around: Surroundings): Ink {
    const opacity = fillOpacity * around.opacity;
    if (this.lastFill?.colour === colour && this.lastFill.ink.opacity === opacity) return this.lastFill.ink;
    const ink = { paint: this.paint(colour, around), opacity };
    this.lastFill = { colour, ink };
    return ink;
  }

  stroke({ stroke: colour, strokeOpacity, line, ctm }: State, around: Surroundings): Stroke {
    const opacity = strokeOpacity * around.opacity;
    const last = this.lastStroke;
    if (last?.colour === colour && last.line === line && last.ctm === ctm && last.ink.opacity === opacity)
      return last.ink;
    const [a, b, c, d] = ctm;
    const [scale, width] = [scaleOf(ctm), Math.abs(line.width)];
    const ink: Stroke = {
      paint: this.paint(colour, around),
      opacity,
      width: width * scale,
      widths: [width * Math.hypot(b, d), width * Math.hypot(a, c)],
      dash: line.dash.map((length) => length * scale),
      phase: line.dash.length > 0 ? line.phase * scale : 0,
      cap: line.cap,
      join: line.join,
      miterLimit: line.miterLimit,
    };
    this.lastStroke = { colour, line, ctm, ink };
    return ink;
  }

  /** Stands for an image or a shading, and for what its colours depend on. */
  identify(holder: Stored | undefined, scope: Scope): string {
    return `${this.describe(holder)} ${this.colours.surroundings(holder, scope)}`;
  }

  gradient(shading: Stored | undefined, name: string, matrix: Matrix, scope: Scope, { shown }: Surroundings): Gradient {
    if (shown.drawn) this.damage.content(shading, `Shading ${quote(decodeName(name))}`);
    return { kind: 'gradient', id: this.identify(shading, scope), matrix };
  }

  context(state: State, around: Surroundings): Context {
    const { clip, blend, softMask, others } = state;
    const { last } = this;
    if (
      last?.around === around &&
      last.clip === clip &&
      last.blend === blend &&
      last.softMask === softMask &&
      last.others === others
    )
      return last.context;
    const entries = (keys: string[]): string => keys.map((key) => ` ${key} ${this.describe(others.get(key))}`).join('');
    const transfers = TRANSFER.filter((key) => typeof (this.objects.get(others, key) ?? '') !== 'string');
    const context: Context = {
      clip,
      blend: blend === 'Normal' ? around.blend : blend,
      softMasks: this.softMasks(state, around),
      // What a blend mode meets depends on the groups around it.
      effects: around.effects + entries(transfers) + (blend === 'Normal' ? '' : around.hints.replace(/#\d+/g, '')),
      hints: around.hints + entries([...others.keys()].sort()),
      shown: around.shown,
      layer: around.layer,
      annotation: around.annotation,
    };
    if (this.host.inDetail) Object.assign(context, { role: around.role, press: this.press(state) });
    this.last = { clip, blend, softMask, others, around, context };
    return context;
  }

  /** A transparency group takes over the opacity, blend mode and soft mask, which are reset in `state`. */
  enterGroup(form: PdfStream, state: State, around: Surroundings, nextNumber: () => number): Surroundings {
    const { objects } = this;
    const group = objects.dict(form, 'Group');
    if (objects.name(group, 'S') !== 'Transparency') return around;
    // Used or not, such graphics states make Poppler draw the form as a group.
    const states = [...(objects.dict(objects.dict(form, 'Resources'), 'ExtGState')?.values() ?? [])];
    const transparent = states.some((each) =>
      Object.entries(OPAQUE).some(([key, opaque]) => (objects.get(each, key) ?? opaque) !== opaque),
    );
    const isWhole = state.fillOpacity < 1 || state.blend !== 'Normal';
    const inner = {
      ...around,
      opacity: around.opacity * state.fillOpacity,
      blend: state.blend === 'Normal' ? around.blend : state.blend,
      softMasks: this.softMasks(state, around),
      effects: around.effects + (isWhole ? ' group' : '') + (objects.get(group, 'K') === true ? ' knockout' : ''),
      hints: `${around.hints} #${nextNumber()} ${this.describe(group)} ${transparent}`,
    };
    Object.assign(state, { fillOpacity: 1, strokeOpacity: 1, blend: 'Normal', softMask: undefined });
    return inner;
  }

  private press({ others }: State): Press {
    const { objects } = this;
    const stroke = objects.get(others, 'OP') === true;
    const given = SEPARATING.filter(
      (key) => ![null, 'Default', 'Identity'].includes(objects.get(others, key) as string),
    );
    return {
      overprint: { fill: (objects.get(others, 'op') ?? stroke) === true, stroke },
      keepsZeroInks: objects.get(others, 'OPM') === 1,
      intent: objects.name(others, 'RI'),
      separation: given.map((key) => `${key} ${this.describe(others.get(key))}`).join(),
    };
  }

  private softMasks({ softMask, others }: State, around: Surroundings): SoftMask[] {
    if (!softMask) return around.softMasks;
    const { dict, name, ctm, scope } = softMask;
    const { objects } = this;
    const group = objects.dict(objects.stream(dict, 'G'), 'Group');
    if (!group) this.host.irregular('a soft mask is no group');
    const parts = [group?.get('CS'), ...['S', 'BC', 'TR'].map((key) => dict.get(key))];
    const mask = this.masks.get(softMask) ?? {
      id: [...parts, objects.get(others, 'AIS') || null].map(this.describe).join(),
      items: this.host.record(`The soft mask of ${quote(decodeName(name))}`, dict.get('G'), scope, {
        ...initialState(scope),
        ctm,
      }),
    };
    this.masks.set(softMask, mask);
    return [...around.softMasks, mask];
  }

  private paint(colour: GivenColour, around: Surroundings): Paint {
    if (colour.pattern === undefined) return this.colours.colour(colour);
    if (!this.colours.takesPatterns(colour)) this.host.irregular('a pattern is used in a space for colours');
    const paint = this.patterns.get(colour) ?? this.pattern(colour.pattern, colour, around);
    this.patterns.set(colour, paint);
    return paint;
  }

  private pattern(name: string, { space, components, scope, heir = scope }: GivenColour, around: Surroundings): Paint {
    const { objects } = this;
    const entry = lookUp(objects, scope, 'Pattern', name);
    const matrix = multiply(toMatrix(objects.numbers(entry, 'Matrix')), heir.base);
    if (objects.integer(entry, 'PatternType') === 2)
      return this.gradient(objects.entries(entry)?.get('Shading'), name, matrix, scope, around);
    // A tile without colours of its own is painted in the space that underlies the pattern's.
    const [, under = 'DeviceGray'] = [objects.resolve(lookUp(objects, scope, 'ColorSpace', String(space)))].flat();
    const ink = { space: under, components, scope };
    const state = {
      ...initialState(heir),
      ...(objects.integer(entry, 'PaintType') === 2 && { fill: ink, stroke: ink }),
    };
    const [across = 0, down = 0] = ['XStep', 'YStep'].map((key) => objects.number(entry, key));
    const [a, b, c, d] = matrix;
    if (objects.integer(entry, 'PatternType') !== 1) this.host.irregular('a pattern is of no known type');
    // Poppler lends the page's resources to some tiles and not to others, so a tile that needs them leaves a gap.
    const alone = { resources: undefined, base: heir.base };
    const items = this.host.record(`Pattern ${quote(decodeName(name))}`, entry, alone, state);
    return { kind: 'pattern', items, steps: [a * across, b * across, c * down, d * down] };
  }
}
