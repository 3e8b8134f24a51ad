import { quote } from '../../../model/printable.js';
import type { DisplayItem, Role, Shape } from '../../display-list.js';
import type { ContentMark, Device, Painted, ShownText } from '../content/device.js';
import { Interpreter } from '../content/interpreter.js';
import { isInvisible, type Scope, type State } from '../content/state.js';
import type { DamageFinder } from '../damage/page.js';
import type { Glyph } from '../fonts/glyph.js';
import { type Layers, whereBoth } from '../objects/layers.js';
import { decodeName, type Objects, PdfStream, type Stored } from '../objects/objects.js';
import { GlyphRuns } from './glyph-runs.js';
import { imageItem } from './images.js';
import { OBJECT_WORK, Sheet } from './sheet.js';
import { ON_PAGE, Styles, type Surroundings } from './styles.js';

const MOST_NESTING = 8;

/** What a stretch of marked content, or an XObject, is to the tag tree. Undefined if it changes nothing. */
export type RoleFinder = (part: ContentMark | PdfStream) => Role | undefined;

/** The device that makes display lists, of one file's pages in turn. */
export class Recorder implements Device {
  readonly writesVertically = true;
  readonly interpreter: Interpreter;
  sheet = new Sheet();

  private readonly styles: Styles;
  private readonly runs: GlyphRuns;
  private nesting = 0;

  constructor(
    private readonly objects: Objects,
    private readonly layers: Layers,
    private readonly damage: DamageFinder,
    describe: (stored: Stored | undefined) => string,
    private readonly roleOf?: RoleFinder,
  ) {
    const interpreter = new Interpreter(objects, this);
    this.interpreter = interpreter;
    this.styles = new Styles(objects, describe, damage, {
      record: (subject, entry, scope, state) =>
        this.record(subject, entry, (form) => interpreter.runForm(form, scope, state)),
      irregular: (reason) => this.irregular(reason),
      inDetail: roleOf !== undefined,
    });
    this.runs = new GlyphRuns(this.styles, (subject, entry, scope, state) =>
      this.record(subject, entry, (procedure) => interpreter.run([this.read(procedure)], scope, state)),
    );
  }

  startPage(sheet = new Sheet()): void {
    this.runs.startPage();
    this.sheet = sheet;
  }

  read(stream: PdfStream): Buffer {
    const { data, fault, remaining } = this.damage.decode(stream);
    if (fault === 'unread' || remaining.length > 0) this.irregular('a stream cannot be decoded');
    if (fault === 'unended') this.harmless('Bad block header in flate stream');
    return remaining.length > 0 ? Buffer.alloc(0) : data;
  }

  advance(glyph: Glyph): number {
    return glyph.advance;
  }

  open(mark: ContentMark): void {
    const { tag, properties } = mark;
    const { sheet } = this;
    const text = sheet.around.actual || tag !== 'Span' ? undefined : this.objects.text(properties, 'ActualText');
    sheet.outer.push(sheet.around);
    if (tag === 'OC') sheet.around = this.inLayer(properties);
    if (text !== undefined) sheet.around = { ...sheet.around, actual: { text } };
    sheet.around = this.inRole(mark, sheet.around);
  }

  close(): void {
    this.sheet.around = this.sheet.outer.pop() ?? ON_PAGE;
  }

  text(shown: ShownText, state: State, scope: Scope): void {
    const { sheet } = this;
    if (state.renderMode > 3) this.irregular('text is used as a clip');
    if (!isInvisible(state) && sheet.around.shown.drawn && !sheet.fonts.has(shown.font.dict)) {
      sheet.fonts.add(shown.font.dict);
      this.damage.font(state.font, state.fontName);
    }
    if (!sheet.isFull(shown.glyphs.length)) this.runs.add(sheet, shown, state, scope);
  }

  path(shape: Shape, fills: boolean, strokes: boolean, state: State): void {
    const { styles, sheet } = this;
    const fill = fills ? styles.fill(state, sheet.around) : undefined;
    const stroke = strokes ? styles.stroke(state, sheet.around) : undefined;
    const points = shape.subpaths.reduce((sum, subpath) => sum + subpath.length / 2, 0);
    if (points === 0 || sheet.isFull(points)) return;
    const context = styles.context(state, sheet.around);
    sheet.items.push({ kind: 'path', context, shape, fill, stroke });
  }

  image({ entry, name, scope }: Painted, state: State): void {
    const image = this.objects.resolve(entry) as PdfStream;
    const around = this.inRole(image, this.inLayer(image.dict.get('OC')));
    if (around.shown.drawn) this.damage.image(image, name);
    if (!this.sheet.isFull(OBJECT_WORK)) this.sheet.items.push(imageItem(this.styles, image, scope, state, around));
  }

  shading({ entry, name = '', scope }: Painted, state: State): void {
    const { styles, sheet } = this;
    const { around } = sheet;
    const fill = {
      paint: styles.gradient(entry, name, state.ctm, scope, around),
      opacity: state.fillOpacity * around.opacity,
    };
    if (!this.objects.entries(entry)) this.irregular('a shading is missing');
    if (!sheet.isFull(OBJECT_WORK)) sheet.items.push({ kind: 'shading', context: styles.context(state, around), fill });
  }

  form(
    { entry, name = '' }: Painted,
    state: State,
    run: () => void,
    subject = `XObject ${quote(decodeName(name))}`,
  ): void {
    const { sheet } = this;
    const form = this.objects.resolve(entry) as PdfStream;
    const before = sheet.around;
    const around = this.inRole(form, this.inLayer(form.dict.get('OC')));
    sheet.around = this.styles.enterGroup(form, state, around, () => sheet.groups++);
    this.check(entry, subject);
    if (sheet.mayEnter(form)) run();
    sheet.around = before;
  }

  fault(reason: string, painted?: Painted): void {
    this.check(painted?.entry, `${/font/.test(reason) ? 'Font' : 'XObject'} ${quote(decodeName(painted?.name ?? ''))}`);
    this.irregular(reason);
  }

  irregular(reason: string): void {
    this.sheet.gaps.add(reason);
  }

  harmless(message: string): void {
    this.sheet.harmless.add(message);
  }

  /** Searches an entry that should lead to something to draw for damage. */
  check(entry: Stored | undefined, subject: string): void {
    if (this.sheet.around.shown.drawn) this.damage.content(entry, subject);
  }

  /** What applies within an optional content group, or a dictionary of several. */
  inLayer(layer: Stored | undefined): Surroundings {
    const { around } = this.sheet;
    if (layer === undefined) return around;
    if (!this.layers.regular) this.irregular('its layers are malformed');
    const shown = whereBoth(around.shown, this.layers.shown(layer));
    return { ...around, shown, layer: this.objects.text(layer, 'Name') ?? around.layer };
  }

  /** Nothing inside an artifact is tagged. */
  private inRole(part: ContentMark | PdfStream, around: Surroundings): Surroundings {
    const role = around.role === 'artifact' ? undefined : this.roleOf?.(part);
    return role && role !== around.role ? { ...around, role } : around;
  }

  /** The items of a tile, a soft mask or a glyph, apart from the page's. */
  private record(subject: string, entry: Stored | undefined, run: (stream: PdfStream) => void): DisplayItem[] {
    const { sheet } = this;
    const { items, around } = sheet;
    const stream = this.objects.resolve(entry);
    this.check(entry, subject);
    if (!(stream instanceof PdfStream) || this.nesting >= MOST_NESTING || !sheet.mayEnter(stream)) {
      this.irregular('a pattern, a soft mask or a glyph cannot be followed');
      return [];
    }
    Object.assign(sheet, { items: [], around: { ...ON_PAGE, shown: around.shown } });
    this.nesting++;
    try {
      run(stream);
      return sheet.items;
    } finally {
      this.nesting--;
      Object.assign(sheet, { items, around });
    }
  }
}
