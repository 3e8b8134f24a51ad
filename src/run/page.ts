import { checkDamage } from '../checks/damage.js';
import type { Appearance, Evidence, PageData } from '../checks/evidence.js';
import { checkPages, checkPlace } from '../checks/pages.js';
import { compareAppearance } from '../checks/pixels/appearance.js';
import { identifyPage } from '../checks/pixels/causes/identity.js';
import { checkPixels, isLeftToScores } from '../checks/pixels/check.js';
import { checkText } from '../checks/text.js';
import type { Comparison } from '../comparison.js';
import { sizeOn } from '../document/document.js';
import { known } from '../model/answer.js';
import { roundPoints } from '../model/box.js';
import type { CheckResult } from '../model/findings.js';
import { type PagePair, type PageResult, PERFECT_SCORES, type Scores } from '../model/report.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import type { PageFlow } from '../pairing/reflow/page-flow.js';
import { maySpill } from '../pairing/reflow/spills.js';
import { verdictOf } from '../verdict.js';
import { toEvidence, withDrawings, withNearWords, withPairing, withWords } from './gather.js';
import { wantsPictures } from './image-folders.js';
import type { Plan } from './plan.js';
import { withoutCarried } from './reflowed.js';

const NO_SCORES: Scores = { ssim: null, ssim_blur: null, local_p01: null, local_min: null, local_bad_fraction: null };
const NOISE = 'the low SSIM scores come from rendering noise: nothing changed or moved beyond the tolerance';

/** All that is known of a pair of pages before they are drawn. */
export interface ReadPage {
  pair: PagePair;
  data: Pair<PageData>;
  evidence?: Evidence;
  flow?: PageFlow;
}

/** Runs the checks on one pair of pages, and saves the images that were asked for. `data` has their drawings. */
export async function judgePage(page: ReadPage, data: Pair<PageData>, comparison: Comparison): Promise<PageResult> {
  const { settings } = comparison;
  const { pair, flow } = page;
  const asked = (['text', 'pixels'] as const).filter((check) => settings.checks.includes(check));
  const drawn = page.evidence && (await withDrawings(page.evidence, data, comparison));
  const pages = checkPages(pair, data, comparison);
  const looks = drawn && asked.includes('pixels') && !pages.findings.some(({ resized }) => resized);
  const { evidence, appearance } = looks ? await look(drawn, comparison) : { evidence: drawn, appearance: undefined };
  const worded = evidence ?? (flow && { data, text: flow.text });
  const text = worded && asked.includes('text') ? await checkText(worded, pair, appearance, settings) : undefined;
  const check = (seen: Appearance | undefined): Promise<CheckResult> =>
    checkPixels(evidence as Evidence, seen, comparison);
  const pixels = looks
    ? await (appearance ? withoutCarried(appearance, flow, settings.appliedRule, check) : check(undefined))
    : undefined;
  const damage = evidence && checkDamage(evidence, settings);
  // Where only words are compared, a page that text merely ran on to is no difference.
  const isSpare =
    !evidence &&
    flow?.reflowed &&
    settings.checks.every((name) => name !== 'pages' && name !== 'pixels') &&
    isSound(data);
  const outcome = isSpare
    ? verdictOf({ text }, asked)
    : verdictOf({ pages, pixels, text, damage }, [...asked, 'damage']);

  const passed = outcome.verdict === 'PASS';
  const words = text?.findings.flatMap((finding) => finding.words ?? []) ?? [];
  const isEdited = flow?.text.moves.length !== 0 || flow.text.changes.some(({ carried }) => !carried);
  const reflowed = flow?.reflowed && !passed;
  const lone = (pair.original_page === null && data.candidate) || (pair.candidate_page === null && data.original);
  const result: PageResult = {
    ...resultOf(
      reflowed && !isEdited && pair.pairing !== 'moved' ? { ...pair, pairing: 'reflowed' } : pair,
      outcome,
      comparison,
    ),
    ...appearance?.scores,
    identical: outcome.verdict !== 'ERROR' && appearance?.identical === true,
    shift_x: appearance?.scored.shift.x ?? 0,
    shift_y: appearance?.scored.shift.y ?? 0,
    reason: (reflowed && !isEdited && reflowReason(pair)) || outcome.reason,
    regions: pixels?.findings.flatMap((finding) => finding.region ?? []) ?? [],
    text_changes: [...words, ...(text?.excused ?? [])],
    ...(flow && { in_flow: true }),
    ...(lone && { identity: identifyPage(known(lone.facts)?.list, lone.size) }),
    masks: evidence?.masks.applied ?? [],
    notes:
      passed && appearance?.meetsSsim === false && pixels?.notes.length === 0
        ? [NOISE, ...outcome.notes]
        : outcome.notes,
  };
  if (!settings.saveFailures && !settings.keepRendered && !wantsPictures(settings)) return result;
  return {
    ...result,
    ...(await (await import('./images.js')).saveImages(result, data, appearance?.scored, comparison)),
  };
}

/** The result of two pages that are proven to be drawn alike. */
export function identicalResult(pair: PagePair, comparison: Comparison): PageResult {
  const outcome = verdictOf({ pages: checkPlace(pair) }, ['pages']);
  return { ...resultOf(pair, outcome, comparison), identical: true, ...PERFECT_SCORES };
}

/** A page's words are compared as part of the whole text only if they give cause, since that reads all changed pages. */
export async function readPage(
  pair: PagePair,
  read: Pair<PageData>,
  comparison: Comparison,
  plan: Plan,
): Promise<ReadPage> {
  const { documents } = comparison;
  const counts = mapSides((side) => documents[side].pages.length);
  const mayFlow = ({ text, words }: Evidence): boolean =>
    counts.original === counts.candidate ? counts.original > 1 && maySpill(text, words) : text.changes.length > 0;
  const givesCause = (page: Evidence | undefined): boolean => !page || page.text.moves.length > 0 || mayFlow(page);
  const near = plan.isMatched ? undefined : withNearWords(read);
  const local = near && toEvidence(pair, near, comparison);
  if (near && !givesCause(local)) return { pair, data: near, evidence: local };

  const data = withWords(read);
  const evidence = toEvidence(pair, data, comparison);
  const followed = plan.isMatched || givesCause(evidence) ? await plan.flow() : undefined;
  const isRead = !evidence || SIDES.every((side) => known(data[side].words));
  const pages = mapSides((side) => pair[`${side}_page`]);
  const flow = isRead ? followed?.read(pages, evidence?.words ?? mapSides(() => [])) : undefined;
  return { pair, data, flow, evidence: evidence && flow ? { ...evidence, text: flow.text } : evidence };
}

/** Where the scores alone decide, the lists are paired only to explain a failure. */
async function look(page: Evidence, comparison: Comparison): Promise<{ evidence: Evidence; appearance?: Appearance }> {
  if (!page.pairing && isLeftToScores(page, comparison.settings)) {
    const appearance = await compareAppearance(page, comparison);
    if (appearance?.meetsSsim) return { evidence: page, appearance };
  }
  const evidence = withPairing(page, comparison.settings);
  return { evidence, appearance: await compareAppearance(evidence, comparison) };
}

function isSound(data: Pair<PageData>): boolean {
  return SIDES.every((side) => !data[side].facts || known(data[side].facts)?.damage.length === 0);
}

/** In the order of the JSON report's keys. */
function resultOf(pair: PagePair, outcome: ReturnType<typeof verdictOf>, { documents }: Comparison): PageResult {
  const { verdict, level, reason, notes } = outcome;
  const sizes = mapSides((side) => sizeOn(side, pair, documents));
  return {
    page: pair.original_page ?? pair.candidate_page ?? 0,
    identical: false,
    shift_x: 0,
    shift_y: 0,
    ...NO_SCORES,
    verdict,
    level,
    reason,
    original_page: pair.original_page,
    candidate_page: pair.candidate_page,
    pairing: verdict === 'PASS' ? 'paired' : pair.pairing,
    size: mapSides(
      (side) => sizes[side] && { width: roundPoints(sizes[side].width), height: roundPoints(sizes[side].height) },
    ),
    regions: [],
    text_changes: [],
    masks: [],
    notes,
    images: null,
  };
}

function reflowReason({ original_page, candidate_page }: PagePair): string | null {
  if (original_page === null) return `the text now runs on to page ${candidate_page}, which is new`;
  return candidate_page === null ? 'the text now ends before this page, which is gone' : null;
}
