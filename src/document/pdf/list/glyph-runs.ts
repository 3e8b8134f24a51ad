import { toMatrix } from '../../../model/matrix.js';
import { quote } from '../../../model/printable.js';
import type { DisplayItem, FontFace, GlyphRun, GlyphShape } from '../../display-list.js';
import { glyphRun, goesOnWith, type RunStyle } from '../../glyph-run.js';
import type { ShownText } from '../content/device.js';
import { initialState, type Scope, type State } from '../content/state.js';
import type { Font } from '../fonts/font.js';
import type { Glyph } from '../fonts/glyph.js';
import { decodeName, type Stored } from '../objects/objects.js';
import { shapeOf } from './glyph-shapes.js';
import type { Sheet } from './sheet.js';
import type { Styles } from './styles.js';

/** In ems. */
const GLYPH_FLATNESS = 0.002;

/** Lists what a Type 3 glyph paints. `subject` names it, should it be damaged. */
type RecordGlyph = (subject: string, procedure: Stored, scope: Scope, state: State) => DisplayItem[];

/** Gathers the strings of one file's pages into runs. */
export class GlyphRuns {
  private readonly faces = new Map<Font, FontFace>();
  private readonly shapes = new Map<Glyph, GlyphShape>();
  /** Type 3 glyphs may depend on the page's resources, and their damage is told for each page. */
  private readonly type3Shapes = new Map<Glyph, GlyphShape>();

  constructor(
    private readonly styles: Styles,
    private readonly record: RecordGlyph,
  ) {}

  startPage(): void {
    this.type3Shapes.clear();
  }

  add(sheet: Sheet, shown: ShownText, state: State, scope: Scope): void {
    const { glyphs, font, matrix, pens } = shown;
    const { fontSize, rise } = state;
    const wide = fontSize * state.horizontalScale;
    const run = this.runOf(sheet, shown, state);
    for (let index = 0; index < glyphs.length; index++) {
      const glyph = glyphs[index] as Glyph;
      const pen = pens[index] as number;
      const x = glyph.origin.x * wide + (font.vertical ? 0 : pen);
      const y = glyph.origin.y * fontSize + (font.vertical ? pen : 0) + rise;
      run.glyphs.push(this.shapes.get(glyph) ?? this.shapeOf(glyph, state, scope));
      run.places.push(matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]);
    }
  }

  /** Writers cut text into strings as they like, so all that follows in one style is one run. */
  private runOf({ items, around }: Sheet, { font, matrix }: ShownText, state: State): GlyphRun {
    const { styles } = this;
    const { fontSize } = state;
    const mode = state.renderMode % 4;
    const face = this.faceOf(font);
    const context = styles.context(state, around);
    const fill = mode === 0 || mode === 2 ? styles.fill(state, around) : undefined;
    const stroke = mode === 1 || mode === 2 ? styles.stroke(state, around) : undefined;
    const wide = fontSize * state.horizontalScale;
    const a = matrix[0] * wide;
    const b = matrix[1] * wide;
    const c = matrix[2] * fontSize;
    const d = matrix[3] * fontSize;
    const clips = state.renderMode > 3 || undefined;
    const last = items[items.length - 1];
    if (last?.kind === 'glyphs' && last.font === face && last.context === context && last.actual === around.actual) {
      // Some writers give every glyph a string of its own, so the usual case makes no new object.
      const size = last.matrix;
      const isSameSize = size[0] === a && size[1] === b && size[2] === c && size[3] === d;
      if (isSameSize && last.fill === fill && last.stroke === stroke && last.clips === clips) return last;
    }
    const style: RunStyle = {
      kind: 'glyphs',
      context,
      font: face,
      matrix: [a, b, c, d, 0, 0],
      fill,
      stroke,
      actual: around.actual,
      clips,
    };
    if (goesOnWith(last, style)) return Object.assign(last, { context, fill, stroke });
    const run = glyphRun(style, [], []);
    items.push(run);
    return run;
  }

  private faceOf(font: Font): FontFace {
    let face = this.faces.get(font);
    if (!face) {
      face = { name: font.name, embedded: font.embedded, vertical: font.vertical };
      this.faces.set(font, face);
    }
    return face;
  }

  private shapeOf(glyph: Glyph, state: State, outer: Scope): GlyphShape {
    const shape = this.type3Shapes.get(glyph) ?? shapeOf(glyph, this.drawn(glyph, state, outer));
    (glyph.procedure ? this.type3Shapes : this.shapes).set(glyph, shape);
    return shape;
  }

  private drawn({ procedure }: Glyph, { fontName }: State, outer: Scope): DisplayItem[] | undefined {
    if (!procedure) return undefined;
    const scope = { resources: procedure.resources, outer, base: toMatrix(procedure.matrix) };
    const subject = `A glyph of font ${quote(decodeName(fontName))}`;
    return this.record(subject, procedure.stream, scope, { ...initialState(scope), flatness: GLYPH_FLATNESS });
  }
}
