import { multiply, toMatrix } from '../../../model/matrix.js';
import { type Font, readFont } from '../fonts/font.js';
import {
  type Objects,
  type PdfDict,
  type PdfStream,
  type PdfValue,
  type Stored,
  Unreadable,
} from '../objects/objects.js';
import type { Device } from './device.js';
import type { Frame, Runner } from './frame.js';
import { readInlineImage } from './inline-image.js';
import { ContentLexer } from './lexer.js';
import { Operands, readOperand } from './operands.js';
import { OPERATORS } from './operators.js';
import { PathBuilder } from './path-builder.js';
import { clipToBox, lookUp, type Scope, type State } from './state.js';
import { TextCursor } from './text-cursor.js';

const MOST_FORM_DEPTH = 32;
const MOST_MARK_DEPTH = 256;

/** The one interpreter of content streams. It keeps the graphics state, and tells a device what is painted. */
export class Interpreter implements Runner {
  private readonly fonts = new Map<PdfDict, Font>();
  private readonly activeForms = new Set<PdfStream>();
  private lastFont?: { entry: Stored | undefined; font: Font };
  private marks = 0;

  constructor(
    readonly objects: Objects,
    readonly device: Device,
  ) {}

  /** Throws Unreadable at a limit. */
  run(parts: Buffer[], scope: Scope, state: State): void {
    this.within(this.frameOf(scope, state), (frame) => this.follow(new ContentLexer(parts), frame));
  }

  frameOf(scope: Scope, state: State): Frame {
    return {
      interpreter: this,
      scope,
      state,
      saved: [],
      path: new PathBuilder(),
      clips: undefined,
      cursor: new TextCursor(),
      inText: false,
      marks: 0,
      leniency: 0,
    };
  }

  /** Lends a frame, new or taken up again, and then closes the marked content that it left open. */
  within<T>(frame: Frame, use: (frame: Frame) => T): T {
    this.marks += frame.marks;
    try {
      return use(frame);
    } finally {
      while (frame.marks > 0) this.closeMark(frame);
    }
  }

  /** Runs a form, a tile or an appearance within its own matrix, box and resources. `state` is used up. */
  runForm(form: PdfStream, outer: Scope, state: State): void {
    const { objects, activeForms } = this;
    if (activeForms.has(form)) {
      this.device.fault('a form draws itself');
      return;
    }
    if (activeForms.size >= MOST_FORM_DEPTH) throw new Unreadable(`forms are nested over ${MOST_FORM_DEPTH} deep`);
    const [matrix, box] = [objects.numbers(form, 'Matrix'), objects.numbers(form, 'BBox')];
    if (box?.length !== 4 || (objects.array(form, 'Matrix') && matrix?.length !== 6))
      this.device.irregular("a form's box or matrix is malformed");
    state.ctm = multiply(toMatrix(matrix), state.ctm);
    if (box) clipToBox(state, box);
    const scope = { resources: objects.dict(form, 'Resources'), outer, form, base: state.ctm };
    for (const target of ['fill', 'stroke'] as const)
      if (state[target].pattern) state[target] = { ...state[target], heir: scope };
    activeForms.add(form);
    try {
      this.run([this.device.read(form)], scope, state);
    } finally {
      activeForms.delete(form);
    }
  }

  fontOf(entry: Stored | undefined): Font | undefined {
    if (this.lastFont && this.lastFont.entry === entry) return this.lastFont.font;
    const dict = this.objects.resolve(entry);
    if (!(dict instanceof Map)) return undefined;
    const font = this.fonts.get(dict) ?? readFont(this.objects, dict, (stream) => this.device.read(stream));
    this.fonts.set(dict, font);
    this.lastFont = { entry, font };
    return font;
  }

  openMark(frame: Frame, tag: string, given: PdfValue | undefined): void {
    if (this.marks >= MOST_MARK_DEPTH) throw new Unreadable(`marked content is nested over ${MOST_MARK_DEPTH} deep`);
    this.marks++;
    frame.marks++;
    const properties = typeof given === 'string' ? lookUp(this.objects, frame.scope, 'Properties', given) : given;
    this.device.open({ tag, properties, scope: frame.scope });
  }

  closeMark(frame: Frame): void {
    if (frame.marks === 0) return;
    this.marks--;
    frame.marks--;
    this.device.close();
  }

  /** Up to the end, or to the first operator that ends at `stop` or beyond. */
  follow(lexer: ContentLexer, frame: Frame, stop = Infinity): void {
    const { device } = this;
    const operands = new Operands();
    // Each page must meet the objects of its fonts, to learn of their faults.
    this.lastFont = undefined;
    for (let kind = lexer.next(); kind !== 'end'; kind = lexer.next()) {
      if (kind === 'operator') {
        const operator = OPERATORS.get(lexer.operator);
        if (!operator) this.skipUnknown(lexer, frame);
        else if (!operands.apply(operator, frame)) device.irregular('an operator has the wrong operands');
        // Poppler refuses `1.0` for an integer.
        else if (operator[0] === 'i') lexer.ambiguous ||= lexer.hadPoint;
        operands.clear();
        if (lexer.position >= stop) break;
      } else if (kind === 'image') {
        device.image({ entry: readInlineImage(lexer), name: undefined, scope: frame.scope }, frame.state);
        operands.clear();
      } else operands.push(readOperand(lexer, kind));
    }
    if (lexer.ambiguous) device.irregular('its content can be read in more than one way');
  }

  private skipUnknown(lexer: ContentLexer, { leniency }: Frame): void {
    lexer.ambiguous = true;
    // What is left of an inline image that broke off is no operator.
    if (leniency <= 0 && lexer.text() !== 'ID') this.device.fault('its content has an unknown operator');
  }
}
