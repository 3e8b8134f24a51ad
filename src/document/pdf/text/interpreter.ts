import { ContentStreamParser, KNOWN_OPERATORS, type Matrix, type Operand, TextState } from '#libpdf/text';
import type { Point } from '../../../model/box.js';
import { type Font, type Glyph, readFont } from '../fonts/font.js';
import type { ReadStream } from '../fonts/source.js';
import { type Objects, type PdfDict, PdfStream, type PdfValue, Unreadable } from '../objects/objects.js';
import { moveText, numberIn, toValue } from './operands.js';

/** A stretch of marked content, or a drawn XObject. */
export interface Mark {
  tag: string;
  properties: PdfDict | undefined;
  /** The form that it is written in; undefined for the page's own content. */
  form: PdfStream | undefined;
  /** Set if it is an XObject. */
  object?: PdfStream;
}

/** One string of a text-showing operator. */
export interface Shown {
  glyphs: Glyph[];
  font: PdfDict;
  invisible: boolean;
  /** In the page's user space: the baseline's ends, and one em along it. */
  start: Point;
  end: Point;
  em: Point;
}

export interface ContentListener {
  /** Each `open` is followed by its `close`, however the content nests them. */
  open(mark: Mark): void;
  close(): void;
  text(shown: Shown): void;
  image(centre: Point): void;
  drawing(): void;
  fault(reason: string): void;
}

const MAX_FORM_DEPTH = 32;
const MAX_MARK_DEPTH = 256;
/** On one page. A form that only draws is read once, and does not count. */
const MAX_FORM_RUNS = 50_000;

const OPERATORS = new Set(Object.keys(KNOWN_OPERATORS));
const PAINTING = new Set(['S', 's', 'f', 'F', 'f*', 'B', 'B*', 'b', 'b*', 'sh']);
const INVISIBLE_MODES = [3, 7];

interface Frame {
  resources: PdfDict | undefined;
  form: PdfStream | undefined;
  /** How many marks and saved states were open when it began. It cannot close those. */
  marks: number;
  states: number;
}

/** Follows the content of a document's pages, and tells a listener what it shows and how that is marked. */
export class Interpreter {
  private readonly fonts = new Map<PdfDict, Font>();
  /** Forms that hold no text, image or mark, and whether they paint. */
  private readonly plainForms = new Map<PdfStream, boolean>();
  private readonly activeForms = new Set<PdfStream>();
  private state = new TextState<PdfDict>();
  private counts = { marks: 0, formRuns: 0, drawings: 0, others: 0 };

  constructor(
    private readonly objects: Objects,
    private readonly read: ReadStream,
  ) {}

  /** Throws Unreadable at a limit. */
  runPage(content: Uint8Array, resources: PdfDict | undefined, listener: ContentListener): void {
    this.state = new TextState();
    this.counts = { marks: 0, formRuns: 0, drawings: 0, others: 0 };
    this.activeForms.clear();
    this.run(content, resources, undefined, listener);
  }

  private run(content: Uint8Array, resources: Frame['resources'], form: Frame['form'], to: ContentListener): void {
    const { state, counts } = this;
    const frame = { resources, form, marks: counts.marks, states: state.stackDepth };
    // Between BX and EX, content may use operators of a later version.
    let leniency = 0;
    for (const { operator, operands = [] } of new ContentStreamParser(content)) {
      if (operator === 'BX' || operator === 'EX') leniency += operator === 'BX' ? 1 : -1;
      else if (leniency <= 0 && !OPERATORS.has(operator)) to.fault('its content has an unknown operator');
      else if (!moveText(state, operator, operands)) this.perform(operator, operands, frame, to);
    }
    for (; counts.marks > frame.marks; counts.marks--) to.close();
  }

  private perform(operator: string, operands: Operand[], frame: Frame, to: ContentListener): void {
    const { state, counts } = this;
    const [first, second] = operands;
    if (operator === 'Tj' || operator === "'" || operator === '"') this.show(operands.at(-1), to);
    else if (operator === 'TJ') for (const part of first?.type === 'array' ? first.items : []) this.show(part, to);
    else if (operator === 'q') state.saveGraphicsState();
    else if (operator === 'Q' && state.stackDepth > frame.states) state.restoreGraphicsState();
    else if (PAINTING.has(operator)) this.draw(to);
    else if (operator === 'BI') this.image(to);
    else if (operator === 'Do') this.paintObject(this.resource(frame, 'XObject', first), frame, to);
    else if (operator === 'Tf') this.setFont(this.resource(frame, 'Font', first), numberIn(second));
    else if (operator === 'gs') {
      const [font, size] = this.objects.array(this.resource(frame, 'ExtGState', first), 'Font') ?? [];
      if (font) this.setFont(this.objects.resolve(font), Number(this.objects.resolve(size)));
    } else if (operator === 'BMC' || operator === 'BDC') {
      if (++counts.marks > MAX_MARK_DEPTH) throw new Unreadable(`marked content is nested over ${MAX_MARK_DEPTH} deep`);
      counts.others++;
      const properties = second?.type === 'name' ? this.resource(frame, 'Properties', second) : toValue(second);
      to.open({ tag: String(toValue(first)), properties: this.objects.entries(properties), form: frame.form });
    } else if (operator === 'EMC' && counts.marks > frame.marks) {
      counts.marks--;
      to.close();
    }
  }

  private resource({ resources }: Frame, kind: string, name: Operand | undefined): PdfValue {
    // The library reads names as UTF-8; dictionaries hold them a byte at a time.
    const key = Buffer.from(String(toValue(name))).toString('latin1');
    return this.objects.get(this.objects.dict(resources, kind), key);
  }

  private setFont(font: PdfValue, size: number): void {
    this.state.font = font instanceof Map ? font : null;
    this.state.fontSize = size;
  }

  private show(operand: Operand | undefined, to: ContentListener): void {
    const { state } = this;
    if (operand?.type === 'number') state.applyTjAdjustment(operand.value);
    if (operand?.type !== 'string' || operand.value.length === 0) return;
    this.counts.others++;
    const { font } = state;
    if (!font) {
      to.fault('text has no font');
      return;
    }
    const decoder = this.fonts.get(font) ?? readFont(this.objects, font, this.read);
    if (decoder.fault) throw decoder.fault;
    this.fonts.set(font, decoder);
    const glyphs = decoder.decode(operand.value);
    const { a, b, e, f } = state.textRenderingMatrix;
    for (const { snapshotWidth, isSpace } of glyphs) state.advanceChar(snapshotWidth, isSpace);
    const size = (state.fontSize * state.horizontalScale) / 100;
    const [start, end] = [{ x: e, y: f }, originOf(state.textRenderingMatrix)];
    const invisible = INVISIBLE_MODES.includes(state.renderMode);
    to.text({ glyphs, font, invisible, start, end, em: { x: a * size, y: b * size } });
  }

  private draw(to: ContentListener): void {
    this.counts.drawings++;
    to.drawing();
  }

  private image(to: ContentListener): void {
    this.counts.others++;
    to.image(this.state.ctm.transformPoint(0.5, 0.5));
  }

  private paintObject(object: PdfValue, frame: Frame, to: ContentListener): void {
    if (!(object instanceof PdfStream) || this.activeForms.has(object)) {
      this.counts.others++;
      to.fault(object instanceof PdfStream ? 'a form draws itself' : 'an image or form is missing');
      return;
    }
    to.open({ tag: '', properties: undefined, form: frame.form, object });
    if (this.objects.name(object, 'Subtype') === 'Image') this.image(to);
    else if (!this.plainForms.has(object)) this.runForm(object, frame, to);
    else if (this.plainForms.get(object)) this.draw(to);
    to.close();
  }

  private runForm(form: PdfStream, frame: Frame, to: ContentListener): void {
    const { state, counts, objects } = this;
    if (this.activeForms.size >= MAX_FORM_DEPTH) throw new Unreadable(`forms are nested over ${MAX_FORM_DEPTH} deep`);
    if (++counts.formRuns > MAX_FORM_RUNS) throw new Unreadable(`forms are drawn over ${MAX_FORM_RUNS} times`);
    const before = { ...counts, states: state.stackDepth };
    const matrix = objects.numbers(form, 'Matrix');
    this.activeForms.add(form);
    state.saveGraphicsState();
    if (matrix?.length === 6) state.concatMatrix(...matrix);
    this.run(this.read(form), objects.dict(form, 'Resources') ?? frame.resources, form, to);
    state.restoreGraphicsStateTo(before.states);
    this.activeForms.delete(form);
    if (counts.others > before.others) return;
    counts.formRuns--;
    this.plainForms.set(form, counts.drawings > before.drawings);
  }
}

function originOf({ e, f }: Matrix): Point {
  return { x: e, y: f };
}
