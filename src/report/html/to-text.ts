import { areaOf, clip, grow } from '../../model/box.js';
import { printable } from '../../model/printable.js';
import type { Report, TextRun } from '../../model/report.js';
import type { Side } from '../../model/sides.js';
import type { Layout } from './layout.js';
import type { Spot, ViewRun } from './view.js';

/** The running text, with each edit tied to its finding. */
export function viewText({ running_text = [] }: Report, layout: Layout): ViewRun[][] {
  return running_text.map(({ runs }) =>
    runs.map((run) => {
      const { kind, text, page, move } = run;
      return { kind, text: printable(text), page, move, link: linkOf(run, layout) };
    }),
  );
}

function linkOf({ kind, page, box }: TextRun, layout: Layout): Spot | null {
  const side: Side = kind === 'deleted' || kind === 'moved away' ? 'original' : 'candidate';
  const result = layout.resultOn(side, page);
  if (!result || kind === 'kept') return layout.spotOn(side, page);
  const isMove = kind.startsWith('moved');
  const [nearest] = layout
    .marksOn(result, side)
    .filter(({ mark }) => mark.shape !== 'gap' && (mark.shape === 'moved') === isMove)
    // How much of the larger of the two boxes they share.
    .map((listed) => ({
      listed,
      share: areaOf(clip(grow(listed.mark.box, 0.1), box)) / Math.max(areaOf(box), areaOf(listed.mark.box)),
    }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  return nearest ? layout.spotOf(nearest.listed) : layout.spotOn(side, page);
}
