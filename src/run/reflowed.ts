import type { Appearance, ShownDifference } from '../checks/evidence.js';
import { groupByPlace, toRegion } from '../checks/pixels/causes/cause.js';
import { bottomOf } from '../model/box.js';
import type { CheckResult, Finding } from '../model/findings.js';
import { groupBy } from '../model/groups.js';
import { printable } from '../model/printable.js';
import type { AppliedRule, Region, RegionKind } from '../model/report.js';
import { both, mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word, WordStyle } from '../model/words.js';
import type { PageFlow } from '../pairing/reflow/page-flow.js';
import { familyOf } from '../text/font-names.js';

const MOST_OF_A_STYLE = 8;

/**
 * Runs the pixel check on what is a page's own change. What text only carried along is left out of its regions, but
 * still fails the page.
 */
export async function withoutCarried(
  appearance: Appearance,
  flow: PageFlow | undefined,
  rule: AppliedRule,
  check: (appearance: Appearance) => Promise<CheckResult>,
): Promise<CheckResult> {
  const isCarried = ({ edit, marks, changes }: ShownDifference): boolean => {
    if (edit || !flow) return edit?.carried === true;
    const onlyMoved = changes.length === 0 && SIDES.every((side) => marks[side].length > 0);
    return !onlyMoved && SIDES.every((side) => marks[side].every(flow.isCarried));
  };
  const shown = appearance.shown.filter((difference) => !isCarried(difference));
  if (!flow && shown.length === appearance.shown.length) return check(appearance);
  const own = await check({ ...appearance, shown });
  const isCarriedOnly = shown.length < appearance.shown.length && rule !== 'ssim';
  if (own.findings.length === 0 && !isCarriedOnly) return own;
  const restyled = restyles(flow?.arrived ?? []).map((region): Finding => ({ level: 'pixels', region }));
  const findings = [...own.findings.filter(({ region }) => !(region && flow && isPushed(region, flow))), ...restyled];
  const reason = flow ? undefined : 'the same words are broken into lines differently';
  return { ...own, findings: findings.length > 0 ? findings : [{ level: 'pixels', reason }] };
}

function isPushed({ kind, box }: Region, { body }: PageFlow): boolean {
  return (
    (kind === 'moved' || kind === 'rewrapped') && body !== undefined && box.y < bottomOf(body) && bottomOf(box) > body.y
  );
}

/** The lists of one pair of pages cannot tell how words were set on another. */
function restyles(arrived: Pair<Word>[]): Region[] {
  const entries = arrived.flatMap((word) => {
    const styles = both((side) => word[side].style);
    return (styles ? styleChanges(styles) : []).map((change) => ({
      ...change,
      word: word.candidate,
      box: word.candidate.box,
    }));
  });
  return [...groupBy(entries, ({ title }) => title).values()].flatMap((alike) =>
    groupByPlace(alike, MOST_OF_A_STYLE).map(({ box, members }) => {
      const { kind, title, values } = members[0] as (typeof entries)[number];
      return toRegion({ kind, title, values, box, words: members.map(({ word }) => word) });
    }),
  );
}

function styleChanges(styles: Pair<WordStyle>): { kind: RegionKind; title: string; values: Pair<string> }[] {
  const { original, candidate } = styles;
  const change = (
    kind: RegionKind,
    key: keyof WordStyle,
    differs: boolean,
    unit = '',
  ): ReturnType<typeof styleChanges> => {
    const values = mapSides((side) => String(styles[side][key] ?? ''));
    const title = printable(`${kind} ${values.original} → ${values.candidate}${unit}`);
    return differs && values.original && values.candidate ? [{ kind, title, values }] : [];
  };
  return [
    ...change('font', 'font', familyOf(original.font) !== familyOf(candidate.font)),
    ...change('font size', 'size', Math.abs(original.size - candidate.size) > 0.1, ' pt'),
    ...change('colour', 'colour', original.colour !== candidate.colour),
  ];
}
