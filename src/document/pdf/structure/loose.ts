import { type Item, item, quoted } from '../../snapshot/item.js';
import { isAlike, type Piece } from './content.js';
import { gapBetween, joinPieces } from './spacing.js';

/** Content outside the tag tree: a line for each line of text and each image, and one for a page's drawings. */
export function listPieces(pieces: Piece[], withMarks: boolean): Item[] {
  const lines: [Piece, ...Piece[]][] = [];
  // Where among the text a path is painted says nothing, so drawings come last on their page.
  const inOrder = pieces.toSorted(
    (a, b) => a.page - b.page || Number(a.kind === 'drawing') - Number(b.kind === 'drawing'),
  );
  for (const piece of inOrder) {
    const line = lines.at(-1);
    if (line && continues(line.at(-1) ?? line[0], piece)) line.push(piece);
    else lines.push([piece]);
  }
  return lines.flatMap((line) => {
    const { kind, page, context } = line[0];
    if (kind === 'drawing') return item(kind, undefined, { page });
    const marks = withMarks
      ? {
          ...context.artifact,
          language: context.language,
          alt: quoted(context.alt),
          expansion: quoted(context.expansion),
        }
      : {};
    if (kind === 'image') return item(kind, undefined, { page, ...marks });
    const text = joinPieces(line);
    return text === '' ? [] : item(kind, quoted(text), { page, ...marks });
  });
}

function continues(before: Piece, after: Piece): boolean {
  const bothText = before.kind === 'text' && after.kind === 'text' && before.page === after.page;
  return bothText && isAlike(before.context, after.context) && gapBetween(before, after) !== 'line';
}
