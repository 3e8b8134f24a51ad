import { type Matrix, toMatrix } from '../../../model/matrix.js';
import { quote } from '../../../model/printable.js';
import { sameData } from '../../../model/same-data.js';
import type { DisplayItem, FontFace, GlyphRun, GlyphShape, Shape } from '../../display-list.js';
import type { ContentMark, Device, Painted, ShownText } from '../content/device.js';
import { Interpreter } from '../content/interpreter.js';
import { initialState, type Scope, type State } from '../content/state.js';
import { jpegStep } from '../damage/jpeg-quality.js';
import type { DamageFinder } from '../damage/page.js';
import type { Font, Glyph } from '../fonts/font.js';
import { type Layers, whereBoth } from '../objects/layers.js';
import { decodeName, type Objects, type PdfDict, PdfStream, type PdfValue, type Stored } from '../objects/objects.js';
import { decodeStream, filtersOf } from '../objects/streams.js';
import { shapeOf } from './glyph-shapes.js';
import { ON_PAGE, Styles, type Surroundings } from './styles.js';

/** Past this many glyphs, points and forms on a page, the rest is only searched for damage. */
const MOST_WORK = 2_000_000;
const FORM_WORK = 20;
/** In ems. */
const GLYPH_FLATNESS = 0.002;
const MOST_NESTING = 8;

/** The device that makes display lists, of one file's pages in turn. */
export class Recorder implements Device {
  readonly writesVertically = true;
  readonly interpreter: Interpreter;
  items: DisplayItem[] = [];
  gaps = new Set<string>();
  fonts = new Set<PdfDict>();
  around = ON_PAGE;
  private readonly outer: Surroundings[] = [];
  private readonly styles: Styles;
  private readonly faces = new Map<Font, FontFace>();
  private readonly shapes = new Map<Glyph, GlyphShape>();
  /** Type 3 glyphs may depend on the page's resources, and their damage is told for each page. */
  private type3Shapes = new Map<Glyph, GlyphShape>();
  private forms = new Set<unknown>();
  private work = 0;
  private nesting = 0;

  constructor(
    private readonly objects: Objects,
    private readonly layers: Layers,
    private readonly damage: DamageFinder,
    private readonly describe: (stored: Stored | undefined) => string,
  ) {
    this.interpreter = new Interpreter(objects, this);
    this.styles = new Styles(objects, describe, damage, (subject, entry, scope, state) =>
      this.record(subject, entry, scope, state),
    );
  }

  startPage(): void {
    [this.items, this.gaps, this.fonts, this.around] = [[], new Set(), new Set(), ON_PAGE];
    [this.type3Shapes, this.forms, this.work] = [new Map(), new Set(), 0];
  }

  read(stream: PdfStream): Buffer {
    const { data, fault, remaining } = decodeStream(this.objects, stream);
    if (fault === 'unread' || remaining.length > 0) this.gaps.add('a stream cannot be decoded');
    return remaining.length > 0 ? Buffer.alloc(0) : data;
  }

  advance(glyph: Glyph): number {
    return glyph.advance;
  }

  open({ tag, properties }: ContentMark): void {
    const text = this.around.actual ? undefined : this.objects.text(properties, 'ActualText');
    this.outer.push(this.around);
    if (tag === 'OC') this.around = this.inLayer(properties);
    if (text !== undefined) this.around = { ...this.around, actual: { text } };
  }

  close(): void {
    this.around = this.outer.pop() ?? ON_PAGE;
  }

  text({ glyphs, font, matrix, pens }: ShownText, state: State, scope: Scope): void {
    const { fontSize, renderMode, rise } = state;
    if (renderMode > 3) this.gaps.add('text is used as a clip');
    const paints = renderMode % 4 !== 3;
    if (paints && this.around.shown.drawn) this.useFont(state);
    if (this.isFull(glyphs.length)) return;
    const [a, b, c, d, e, f] = matrix;
    const wide = fontSize * state.horizontalScale;
    const run = this.runOf(font, [a * wide, b * wide, c * fontSize, d * fontSize, 0, 0], state);
    for (let index = 0; index < glyphs.length; index++) {
      const glyph = glyphs[index] as Glyph;
      const pen = pens[index] as number;
      const x = glyph.origin.x * wide + (font.vertical ? 0 : pen);
      const y = glyph.origin.y * fontSize + (font.vertical ? pen : 0) + rise;
      run.glyphs.push(this.shapeOf(glyph, state, scope));
      run.places.push(a * x + c * y + e, b * x + d * y + f);
    }
  }

  path(shape: Shape, fills: boolean, strokes: boolean, state: State): void {
    const { styles, around } = this;
    const [fill, stroke] = [
      fills ? styles.fill(state, around) : undefined,
      strokes ? styles.stroke(state, around) : undefined,
    ];
    if (shape.subpaths.length === 0 || this.isFull(shape.subpaths.reduce((sum, points) => sum + points.length / 2, 0)))
      return;
    this.items.push({ kind: 'path', context: styles.context(state, around), shape, fill, stroke });
  }

  image({ entry, name, scope }: Painted, state: State): void {
    const { objects, styles } = this;
    const image = objects.resolve(entry) as PdfStream;
    const around = this.inLayer(image.dict.get('OC'));
    if (around.shown.drawn) this.damage.image(image, name);
    if (this.isFull(FORM_WORK)) return;
    const either = (long: string, short: string): PdfValue => objects.get(image, long) ?? objects.get(image, short);
    const isStencil = either('ImageMask', 'IM') === true;
    this.items.push({
      kind: 'image',
      context: styles.context(state, around),
      id: `${this.describe(image)} ${styles.colours.surroundings(image, scope)}`,
      matrix: state.ctm,
      pixels: { width: Number(either('Width', 'W')), height: Number(either('Height', 'H')) },
      lossy: lossOf(objects, image),
      masked: isStencil || ['SMask', 'Mask', 'SMaskInData'].some((key) => objects.get(image, key)),
      opacity: state.fillOpacity * around.opacity,
      fill: isStencil ? styles.fill(state, around) : undefined,
    });
  }

  shading({ entry, name = '', scope }: Painted, state: State): void {
    const { styles, around } = this;
    const paint = styles.gradient(entry, name, state.ctm, scope, around);
    if (!this.objects.entries(entry)) this.gaps.add('a shading is missing');
    if (this.isFull(FORM_WORK)) return;
    this.items.push({
      kind: 'shading',
      context: styles.context(state, around),
      fill: { paint, opacity: state.fillOpacity * around.opacity },
    });
  }

  form(
    { entry, name = '' }: Painted,
    state: State,
    run: () => void,
    subject = `XObject ${quote(decodeName(name))}`,
  ): void {
    const form = this.objects.resolve(entry) as PdfStream;
    const before = this.around;
    this.around = this.styles.enterGroup(form, state, this.inLayer(form.dict.get('OC')), this.items.length);
    if (this.around.shown.drawn) this.damage.content(entry, subject);
    if (!this.isFull(FORM_WORK) || !this.forms.has(form)) {
      this.forms.add(form);
      run();
    }
    this.around = before;
  }

  fault(reason: string, painted?: Painted): void {
    this.lose(painted?.entry, `${/font/.test(reason) ? 'Font' : 'XObject'} ${quote(decodeName(painted?.name ?? ''))}`);
    this.gaps.add(reason);
  }

  /** An entry that should lead to something to draw, and does not. */
  lose(entry: Stored | undefined, subject: string): void {
    if (this.around.shown.drawn) this.damage.content(entry, subject);
  }

  irregular(reason: string): void {
    this.gaps.add(reason);
  }

  /** What applies within an optional content group, or a dictionary of several. */
  inLayer(layer: Stored | undefined): Surroundings {
    const { around } = this;
    if (layer === undefined) return around;
    if (!this.layers.regular) this.gaps.add('its layers are malformed');
    return {
      ...around,
      shown: whereBoth(around.shown, this.layers.shown(layer)),
      layer: this.objects.text(layer, 'Name') ?? around.layer,
    };
  }

  /** The items of a tile, a soft mask or a glyph, apart from the page's. */
  private record(
    subject: string,
    entry: Stored | undefined,
    scope: Scope,
    state: State,
    isGlyph = false,
  ): DisplayItem[] {
    const [stream, { items, around }] = [this.objects.resolve(entry), this];
    if (around.shown.drawn) this.damage.content(entry, subject);
    if (
      !(stream instanceof PdfStream) ||
      this.nesting >= MOST_NESTING ||
      (this.isFull(FORM_WORK) && this.forms.has(stream))
    ) {
      this.gaps.add('a pattern, a soft mask or a glyph cannot be followed');
      return [];
    }
    this.forms.add(stream);
    [this.items, this.around] = [[], { ...ON_PAGE, shown: around.shown }];
    this.nesting++;
    try {
      if (isGlyph) this.interpreter.run([this.read(stream)], scope, state);
      else this.interpreter.runForm(stream, scope, state);
      return this.items;
    } finally {
      this.nesting--;
      [this.items, this.around] = [items, around];
    }
  }

  /** Writers cut text into strings as they like, so all that follows in one style is one run. */
  private runOf(font: Font, matrix: Matrix, state: State): GlyphRun {
    const { styles, around } = this;
    const mode = state.renderMode % 4;
    const face = this.faces.get(font) ?? { name: font.name, embedded: font.embedded, vertical: font.vertical };
    this.faces.set(font, face);
    const context = styles.context(state, around);
    const fill = mode === 0 || mode === 2 ? styles.fill(state, around) : undefined;
    const stroke = mode === 1 || mode === 2 ? styles.stroke(state, around) : undefined;
    const last = this.items.at(-1);
    const goesOn =
      last?.kind === 'glyphs' && last.font === face && last.context === context && last.actual === around.actual;
    if (goesOn && sameData(last.matrix, matrix) && sameData(last.fill, fill) && sameData(last.stroke, stroke))
      return last;
    const run: GlyphRun = {
      kind: 'glyphs',
      context,
      font: face,
      matrix,
      glyphs: [],
      places: [],
      fill,
      stroke,
      actual: around.actual,
    };
    this.items.push(run);
    return run;
  }

  private shapeOf(glyph: Glyph, state: State, outer: Scope): GlyphShape {
    const { procedure } = glyph;
    const shapes = procedure ? this.type3Shapes : this.shapes;
    let shape = shapes.get(glyph);
    if (shape) return shape;
    const scope = procedure && { resources: procedure.resources, outer, base: toMatrix(procedure.matrix) };
    const subject = `A glyph of font ${quote(decodeName(state.fontName))}`;
    shape = shapeOf(
      glyph,
      scope &&
        this.record(subject, procedure.stream, scope, { ...initialState(scope), flatness: GLYPH_FLATNESS }, true),
    );
    shapes.set(glyph, shape);
    return shape;
  }

  private useFont({ font, fontName }: State): void {
    const dict = this.objects.resolve(font) as PdfDict;
    if (!this.fonts.has(dict)) this.damage.font(font, fontName);
    this.fonts.add(dict);
  }

  private isFull(work: number): boolean {
    this.work += work;
    if (this.work > MOST_WORK) this.gaps.add('it draws too much to be listed');
    return this.work > MOST_WORK;
  }
}

const losses = new WeakMap<PdfStream, number>();

function lossOf(objects: Objects, image: PdfStream): number | undefined {
  const codec = filtersOf(objects, image).at(-1)?.name;
  if (codec !== 'DCTDecode') return codec === 'JPXDecode' ? 0 : undefined;
  if (!losses.has(image)) losses.set(image, jpegStep(decodeStream(objects, image).data));
  return losses.get(image);
}
