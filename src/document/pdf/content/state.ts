import { type Matrix, transform } from '../../../model/matrix.js';
import type { Clip } from '../../display-list.js';
import type { Objects, PdfDict, PdfStream, Stored } from '../objects/objects.js';

/** The resources in force. Poppler looks for a name that they lack in those of the content that drew this one. */
export interface Scope {
  resources: PdfDict | undefined;
  outer?: Scope;
  /** The form that is being run; undefined for a page. */
  form?: PdfStream;
  /** The transformation at its start, in which patterns are anchored. */
  base: Matrix;
}

/** A colour as the content gives it. */
export interface GivenColour {
  /** A name or a colour space. */
  space: Stored;
  /** None for the space's initial colour. */
  components: number[];
  pattern?: string;
  scope: Scope;
  /** The form that inherited the pattern. Poppler anchors it there. */
  heir?: Scope;
}

export interface LineStyle {
  width: number;
  cap: number;
  join: number;
  miterLimit: number;
  dash: number[];
  phase: number;
}

export interface GivenSoftMask {
  dict: PdfDict;
  name: string;
  ctm: Matrix;
  scope: Scope;
}

/** PDF's graphics state. The objects in it are replaced, never changed, so a shallow copy saves it. */
export interface State {
  ctm: Matrix;
  /** How closely curves are followed, after the transformation. */
  flatness: number;
  clip: Clip | undefined;
  fill: GivenColour;
  stroke: GivenColour;
  fillOpacity: number;
  strokeOpacity: number;
  line: LineStyle;
  blend: string;
  softMask: GivenSoftMask | undefined;
  /** The entries of graphics state dictionaries that are not followed one by one. */
  others: PdfDict;
  font: Stored | undefined;
  fontName: string;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  horizontalScale: number;
  leading: number;
  rise: number;
  renderMode: number;
}

/** In points. */
const FLATNESS = 0.02;
const LINE_KEYS = new Map(Object.entries({ LW: 'width', LC: 'cap', LJ: 'join', ML: 'miterLimit' }));
const FOLLOWED = new Set([...LINE_KEYS.keys(), 'Type', 'Name', 'D', 'Font', 'ca', 'CA', 'BM', 'SMask']);
const NO_ENTRIES: PdfDict = new Map();

export function initialState(scope: Scope): State {
  const black = { space: 'DeviceGray', components: [0], scope };
  return {
    ctm: scope.base,
    flatness: FLATNESS,
    clip: undefined,
    fill: black,
    stroke: black,
    fillOpacity: 1,
    strokeOpacity: 1,
    line: { width: 1, cap: 0, join: 0, miterLimit: 10, dash: [], phase: 0 },
    blend: 'Normal',
    softMask: undefined,
    others: NO_ENTRIES,
    font: undefined,
    fontName: '',
    fontSize: 0,
    charSpacing: 0,
    wordSpacing: 0,
    horizontalScale: 1,
    leading: 0,
    rise: 0,
    renderMode: 0,
  };
}

/** A spread would give it another hidden class, and slow down all that reads a state. */
export function copyOf(state: State): State {
  return Object.assign(initialState(state.fill.scope), state);
}

export function isInvisible({ renderMode }: State): boolean {
  return renderMode % 4 === 3;
}

export function lookUp(objects: Objects, scope: Scope | undefined, category: string, name: string): Stored | undefined {
  if (!scope) return undefined;
  const entry = objects.dict(scope.resources, category)?.get(name);
  return objects.resolve(entry) === null ? (lookUp(objects, scope.outer, category, name) ?? entry) : entry;
}

/** The `gs` operator. */
export function applyParameters(objects: Objects, state: State, dict: PdfDict, name: string, scope: Scope): void {
  for (const [key, property] of LINE_KEYS) {
    const value = objects.number(dict, key);
    if (value !== undefined) state.line = { ...state.line, [property]: value };
  }
  const [dash, phase] = objects.array(dict, 'D')?.map((part) => objects.resolve(part)) ?? [];
  if (Array.isArray(dash))
    state.line = { ...state.line, dash: dash.map((each) => Number(objects.resolve(each))), phase: Number(phase) };
  const [font, size] = objects.array(dict, 'Font') ?? [];
  if (font) Object.assign(state, { font, fontName: name, fontSize: Number(objects.resolve(size)) });
  const opacity = (key: string, before: number): number =>
    Math.max(0, Math.min(objects.number(dict, key) ?? before, 1));
  state.fillOpacity = opacity('ca', state.fillOpacity);
  state.strokeOpacity = opacity('CA', state.strokeOpacity);
  const blend = objects
    .list(dict, 'BM')
    .map((mode) => objects.resolve(mode))
    .join(' ');
  if (blend) state.blend = blend === 'Compatible' ? 'Normal' : blend;
  const mask = objects.get(dict, 'SMask');
  if (mask !== null) state.softMask = mask instanceof Map ? { dict: mask, name, ctm: state.ctm, scope } : undefined;
  const others = [...dict].filter(([key]) => !FOLLOWED.has(key));
  if (others.length > 0) state.others = new Map([...state.others, ...others]);
}

/** Clips to a form's or a tile's /BBox. */
export function clipToBox(state: State, [left = 0, bottom = 0, right = 0, top = 0]: number[]): void {
  const corners = transform([left, bottom, right, bottom, right, top, left, top, left, bottom], state.ctm);
  state.clip = { shape: { subpaths: [corners], closed: [true], evenOdd: false }, outer: state.clip };
}
