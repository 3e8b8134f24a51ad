import { type Matrix, multiply, toMatrix } from '../../../model/matrix.js';
import { type Font, readFont } from '../fonts/font.js';
import { type Objects, type PdfDict, PdfStream, type PdfValue, type Stored, Unreadable } from '../objects/objects.js';
import type { Device } from './device.js';
import { ContentLexer } from './lexer.js';
import { readInlineImage, readOperand, takeOperands } from './operands.js';
import { PathBuilder } from './path.js';
import { applyParameters, clipToBox, lookUp, type Scope, type State } from './state.js';
import { setStyle } from './style.js';
import { TextCursor } from './text.js';

const MOST_FORM_DEPTH = 32;
const MOST_MARK_DEPTH = 256;

const PAINTING = new Set(['S', 's', 'f', 'F', 'f*', 'B', 'B*', 'b', 'b*', 'n']);

/** One run through the content of a page, a form, a pattern or a glyph. */
interface Frame {
  scope: Scope;
  state: State;
  /** With the text matrix of that time. */
  saved: [State, Matrix][];
  path: PathBuilder;
  /** The operator that will clip to the path once it is painted. */
  clips?: string;
  cursor: TextCursor;
  inText: boolean;
  marks: number;
  /** Between BX and EX, content may use operators of a later version. */
  leniency: number;
}

/** The one interpreter of content streams. It keeps the graphics state, and tells a device what is painted. */
export class Interpreter {
  private readonly fonts = new Map<PdfDict, Font>();
  private readonly activeForms = new Set<PdfStream>();
  private marks = 0;

  constructor(
    private readonly objects: Objects,
    private readonly device: Device,
  ) {}

  /** Throws Unreadable at a limit. */
  run(parts: Buffer[], scope: Scope, state: State): void {
    const { device } = this;
    const lexer = new ContentLexer(parts);
    const frame: Frame = {
      scope,
      state,
      saved: [],
      path: new PathBuilder(),
      cursor: new TextCursor(),
      inText: false,
      marks: 0,
      leniency: 0,
    };
    const operands: PdfValue[] = [];
    try {
      for (let kind = lexer.next(); kind !== 'end'; kind = lexer.next()) {
        if (kind === 'image') device.image({ entry: readInlineImage(lexer), name: undefined, scope }, frame.state);
        else if (kind !== 'operator') {
          operands.push(readOperand(lexer, kind));
          continue;
        } else if (lexer.operator === '') {
          if (frame.leniency <= 0) device.fault('its content has an unknown operator');
        } else if (takeOperands(lexer.operator, operands)) this.perform(lexer.operator, operands, frame);
        else device.irregular('an operator has the wrong operands');
        operands.length = 0;
      }
      if (lexer.ambiguous) device.irregular('its content can be read in more than one way');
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
    state.ctm = multiply(toMatrix(objects.numbers(form, 'Matrix')), state.ctm);
    const box = objects.numbers(form, 'BBox');
    if (box) clipToBox(state, box);
    activeForms.add(form);
    try {
      this.run(
        [this.device.read(form)],
        { resources: objects.dict(form, 'Resources'), outer, form, base: state.ctm },
        state,
      );
    } finally {
      activeForms.delete(form);
    }
  }

  private perform(operator: string, operands: PdfValue[], frame: Frame): void {
    const { state, scope } = frame;
    const numbers = operands as number[];
    const first = operands[0];
    switch (operator) {
      case 'Tj':
      case 'TJ':
        this.show(Array.isArray(first) ? first : operands, frame);
        break;
      case "'":
      case '"':
        if (operator === '"') Object.assign(state, { wordSpacing: first, charSpacing: operands[1] });
        frame.cursor.place('T*', [], state);
        this.show(operands.slice(-1), frame);
        break;
      case 'Tf':
        state.fontName = first as string;
        state.font = lookUp(this.objects, scope, 'Font', state.fontName);
        state.fontSize = numbers[1] as number;
        break;
      case 'q':
        frame.saved.push([{ ...state }, frame.cursor.matrix]);
        break;
      case 'Q':
        this.restore(frame);
        break;
      case 'cm':
        state.ctm = multiply(toMatrix(numbers), state.ctm);
        break;
      case 'W':
      case 'W*':
        frame.clips = operator;
        break;
      case 'BMC':
      case 'BDC':
        this.openMark(first as string, operands[1], frame);
        break;
      case 'EMC':
        if (frame.marks > 0) this.closeMark(frame);
        break;
      case 'BX':
      case 'EX':
        frame.leniency += operator === 'BX' ? 1 : -1;
        break;
      case 'Do':
      case 'sh':
      case 'gs':
        this.useResource(operator, first as string, frame);
        break;
      default:
        if (operator === 'BT' || operator === 'ET') frame.inText = operator === 'BT';
        if (frame.cursor.place(operator, numbers, state) || frame.path.build(operator, numbers, state)) break;
        if (PAINTING.has(operator)) this.paint(operator, frame);
        else setStyle(operator, operands, frame);
    }
  }

  private show(parts: Stored[], { state, scope, cursor }: Frame): void {
    const dict = this.objects.resolve(state.font);
    for (const part of parts) {
      const isText = part instanceof Uint8Array && part.length > 0;
      if (!isText && typeof part !== 'number') continue;
      if (dict instanceof Map) cursor.show(part, this.fontOf(dict), state, scope, this.device);
      else if (isText) this.device.fault('text has no font', { entry: state.font, name: state.fontName, scope });
    }
  }

  private fontOf(dict: PdfDict): Font {
    let font = this.fonts.get(dict);
    if (!font) {
      font = readFont(this.objects, dict, (stream) => this.device.read(stream));
      this.fonts.set(dict, font);
    }
    return font;
  }

  private restore(frame: Frame): void {
    const [state, textMatrix] = frame.saved.pop() ?? [];
    // Poppler restores the text matrix, but not the place in it.
    if (!state || (frame.inText && textMatrix !== frame.cursor.matrix))
      this.device.irregular('a state is restored out of turn');
    frame.state = state ?? frame.state;
  }

  private paint(operator: string, frame: Frame): void {
    const { state, path, clips } = frame;
    if (/^[sb]/.test(operator)) path.close();
    const shape = path.take(operator.endsWith('*'));
    frame.clips = undefined;
    if (operator !== 'n')
      this.device.path(
        shape ?? { subpaths: [], closed: [], evenOdd: false },
        !/s/i.test(operator),
        /[sb]/i.test(operator),
        state,
      );
    if (shape && clips) state.clip = { shape: { ...shape, evenOdd: clips === 'W*' }, outer: state.clip };
  }

  private useResource(operator: 'Do' | 'sh' | 'gs', name: string, { state, scope }: Frame): void {
    const { objects, device } = this;
    const entry = lookUp(objects, scope, { Do: 'XObject', sh: 'Shading', gs: 'ExtGState' }[operator], name);
    const [value, painted] = [objects.resolve(entry), { entry, name, scope }];
    if (operator === 'sh') device.shading(painted, state);
    else if (operator === 'gs') {
      if (value instanceof Map) applyParameters(objects, state, value, name, scope);
      else device.irregular('a graphics state is missing');
    } else if (!(value instanceof PdfStream)) device.fault('an image or form is missing', painted);
    else if (objects.name(value, 'Subtype') === 'Image') device.image(painted, state);
    else {
      const inner = { ...state };
      device.form(painted, inner, () => this.runForm(value, scope, inner));
    }
  }

  private openMark(tag: string, given: PdfValue | undefined, frame: Frame): void {
    if (this.marks >= MOST_MARK_DEPTH) throw new Unreadable(`marked content is nested over ${MOST_MARK_DEPTH} deep`);
    this.marks++;
    frame.marks++;
    const properties = typeof given === 'string' ? lookUp(this.objects, frame.scope, 'Properties', given) : given;
    this.device.open({ tag, properties, scope: frame.scope });
  }

  private closeMark(frame: Frame): void {
    this.marks--;
    frame.marks--;
    this.device.close();
  }
}
