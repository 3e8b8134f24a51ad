import type { Box } from '../../../model/box.js';
import { groupBy } from '../../../model/groups.js';
import { plural, printable } from '../../../model/printable.js';
import { mapSides, type Side } from '../../../model/sides.js';
import { ROUNDING } from '../../../pairing/items/change.js';
import { isLine, type Mark } from '../../../pairing/items/marks.js';
import type { WordChange } from '../../../pairing/words.js';
import { splitLines } from '../../../text/lines.js';
import { type Cause, groupByPlace, MOST_OF_A_CAUSE, type Placed } from './cause.js';
import { identifyEdit, identifyMarks } from './identity.js';

const MOST_EDITS = 100;

export function describeEdits(differences: Placed[]): Cause[] {
  if (differences.length > MOST_EDITS)
    return groupByPlace(differences, MOST_OF_A_CAUSE).map(({ box }) => ({
      kind: 'text changed',
      title: 'text changed',
      box,
    }));
  return differences.map(({ edit, box }) => describeEdit(edit as WordChange, box));
}

export function describeEdit(edit: WordChange, box: Box): Cause {
  const { original, candidate, words } = edit;
  const kind = original === '' ? 'added' : candidate === '' ? 'removed' : 'text changed';
  const widths = mapSides((side) => words[side].reduce((sum, word) => sum + word.box.width, 0));
  const lines = mapSides((side) => splitLines(words[side]).length);
  const widens = Math.abs(widths.original - widths.candidate) > ROUNDING;
  return {
    kind,
    title: kind,
    box,
    values: { original, candidate },
    words: words.candidate,
    identity: identifyEdit(edit),
    widens,
    heightens: lines.original !== lines.candidate,
  };
}

export function describeLone(differences: Placed[]): Cause[] {
  const sideOf = ({ marks }: Placed): Side => (marks.original.length > 0 ? 'original' : 'candidate');
  return [
    ...groupBy(differences, (each) => `${sideOf(each)} ${nounOf(each.marks[sideOf(each)][0] as Mark)}`).values(),
  ].flatMap((alike) => {
    const side = sideOf(alike[0] as Placed);
    const [kind, noun] = [side === 'original' ? 'removed' : 'added', nounOf(alike[0]?.marks[side][0] as Mark)] as const;
    return groupByPlace(alike, MOST_OF_A_CAUSE).map(({ box, members }): Cause => {
      const words = members.flatMap((member) => member.words?.map((word) => word[side]) ?? []);
      const identity = identifyMarks(members.map((member) => ({ ...member, words: undefined })));
      // The words are in both files, and one of them leaves no ink.
      if (words.length > 0)
        return { kind, title: `text ${kind === 'added' ? 'now visible' : 'no longer visible'}`, box, words, identity };
      return {
        kind,
        title: `${members.length > 1 && noun !== 'text' ? plural(members.length, noun) : noun} ${kind}`,
        box,
        identity,
        heightens: noun === 'image',
      };
    });
  });
}

function nounOf(mark: Mark): string {
  const { annotation } = mark.context;
  if (annotation)
    return annotation === 'Widget'
      ? mark.kind === 'glyph'
        ? 'text'
        : 'field mark'
      : `${printable(annotation)} annotation`;
  return mark.kind === 'glyph' ? 'text' : mark.kind === 'image' ? 'image' : isLine(mark) ? 'line' : 'shape';
}
