import type { Message, PageFonts } from '../document/document.js';
import { isUnknown, known } from '../model/answer.js';
import { type CheckResult, NOTHING_FOUND } from '../model/findings.js';
import { quote } from '../model/printable.js';
import type { Settings } from '../model/settings.js';
import { both, type Pair, SIDES, type Side } from '../model/sides.js';
import { familyOf } from '../text/font-names.js';
import type { Evidence, PageData } from './evidence.js';

/** What Poppler lost in drawing, by its own word or by the files' objects. `--allow-damaged` makes notes of it. */
export function checkDamage({ data }: Evidence, settings: Settings): CheckResult {
  const fonts = settings.checks.includes('pixels') ? both((side) => known(data[side].facts)?.fonts) : undefined;
  const losses = [...SIDES.flatMap((side) => lossesOf(side, data[side])), ...(fonts ? swappedFonts(fonts) : [])];
  const harmless = SIDES.flatMap((side) =>
    messagesOf(data[side]).flatMap(({ text, mend }) =>
      mend ? [] : `Poppler says of the ${side}, without harm: ${text}`,
    ),
  );
  if (settings.allowDamaged) return { ...NOTHING_FOUND, notes: [...losses, ...harmless] };
  return { findings: [], unknowns: losses, notes: harmless };
}

export function lossesOf(side: Side, data: PageData): string[] {
  const { facts = { unknown: 'it was not read' } } = data;
  const lost = (cause: string, mend: string): string => `the ${side} lost content in drawing: ${cause}; ${mend}`;
  const said = messagesOf(data).flatMap(({ text, mend }) => (mend ? lost(`Poppler says "${text}"`, mend) : []));
  if (!isUnknown(facts))
    return [...said, ...facts.damage.map((cause) => lost(cause.replace(/\.$/, ''), 'regenerate the file'))];
  const mend = 'repair the file, for example with qpdf, or judge what Poppler draws with --allow-damaged';
  return [...said, `the ${side} could not be searched for damage: ${facts.unknown}; ${mend}`];
}

function messagesOf({ look, facts }: PageData): Message[] {
  const harmless = known(facts)?.harmless ?? [];
  return (known(look)?.messages ?? []).map(({ text, mend }) => ({ text, mend: harmless.includes(text) ? null : mend }));
}

/** Says so if the pages name different fonts that are not embedded, which Poppler may have drawn with one substitute. */
function swappedFonts(fonts: Pair<PageFonts>): string[] {
  const only = (own: PageFonts, other: PageFonts): string | undefined =>
    own.substituted.find((name) => !other.substituted.map(familyOf).includes(familyOf(name)));
  const [before, after] = [only(fonts.original, fonts.candidate), only(fonts.candidate, fonts.original)];
  if (before === undefined || after === undefined) return [];
  const names = `${quote(before)} became ${quote(after)}`;
  return [`the font ${names}, but neither is embedded and Poppler drew a substitute for both; embed or install them`];
}
