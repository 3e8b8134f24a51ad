import { ContentLexer, RESOURCE_OF } from '../objects/content.js';
import { type Objects, PdfStream } from '../objects/objects.js';
import { decodeStream } from '../objects/streams.js';
import { Syntax } from '../objects/syntax.js';
import { describeFault } from './data.js';

/** A named resource that is drawn, or an inline image. */
export interface Use {
  operator: string;
  name: string;
  image?: PdfStream;
  /** The names of the layers that it is drawn in. */
  layers: string[];
}

export interface Uses {
  list: Use[];
  /** What is wrong with the content's own data. */
  fault?: string;
}

const SHOWS_TEXT = new Set(['Tj', 'TJ', "'", '"']);
const INVISIBLE_TEXT = 3;

/** What some content draws. A font counts only if visible text is shown in it. */
export function readUses(objects: Objects, streams: PdfStream[]): Uses {
  const decoded = streams.map((stream) => decodeStream(objects, stream));
  const lexer = new ContentLexer(decoded.filter((part) => part.remaining.length === 0).map((part) => part.data));
  const uses = new Map<string, Use>();
  const marks: (string | undefined)[] = [];
  const add = (operator: string, name: string, image?: PdfStream): void => {
    const layers = marks.filter((mark) => mark !== undefined);
    uses.set(image ? `${uses.size}` : `${operator}/${name}/${layers}`, { operator, name, image, layers });
  };
  let text = { font: '', invisible: false };
  let counted: typeof text | undefined;
  const saved: (typeof text)[] = [];
  let names: string[] = [];
  let digit = 0;
  for (let kind = lexer.next(); kind !== 'end'; kind = lexer.next()) {
    if (kind === 'name') names.push(lexer.name());
    else if (kind === 'number') digit = (lexer.data[lexer.start] as number) - 0x30;
    else if (kind === 'image' && hasCertainEnd(lexer)) add('BI', '', inlineImage(lexer));
    if (kind !== 'operator') continue;
    const { operator } = lexer;
    const name = names.at(-1);
    if (operator === 'q') saved.push(text);
    else if (operator === 'Q') text = saved.pop() ?? text;
    else if (operator === 'Tf') text = { ...text, font: name ?? '' };
    else if (operator === 'Tr') text = { ...text, invisible: digit === INVISIBLE_TEXT };
    else if (operator === 'BDC' || operator === 'BMC') marks.push(names[0] === 'OC' ? name : undefined);
    else if (operator === 'EMC') marks.pop();
    else if (name !== undefined && RESOURCE_OF.has(operator)) add(operator, name);
    else if (text !== counted && !text.invisible && SHOWS_TEXT.has(operator)) {
      add('Tf', text.font);
      if (!marks.some(Boolean)) counted = text;
    }
    if (name !== undefined) names = [];
  }
  return { list: [...uses.values()], fault: decoded.map(describeFault).find(Boolean) };
}

/** The data may hold an `EI` by chance, in which case another follows before the next image. */
function hasCertainEnd({ data, end }: ContentLexer): boolean {
  const nextEnd = data.indexOf('EI', end);
  return nextEnd < 0 || /\sBI\s*\//.test(data.toString('latin1', end, nextEnd));
}

function inlineImage({ data, start, imageStart, end }: ContentLexer): PdfStream {
  const dict = new Syntax(data.subarray(start, imageStart)).dict('ID');
  // A copy, so that the whole content is not kept.
  const bytes = Buffer.from(data.subarray(imageStart, end - 'EI'.length));
  return new PdfStream(dict, () => bytes);
}
