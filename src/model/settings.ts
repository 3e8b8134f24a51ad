import { CompareError } from './errors.js';
import { plainValue } from './given.js';
import { parseBoxes } from './ignored-boxes.js';
import { type FilledOptions, flagOf, OPTIONS, type OptionSpec, type OptionValues } from './options.js';
import { checkListsMatch, parsePageList } from './page-list.js';
import { compilePatterns } from './patterns.js';
import { printable, quote } from './printable.js';
import type { AppliedRule, Shard } from './report.js';

/** Validated options, with their defaults and what follows from them. */
export interface Settings extends FilledOptions {
  appliedRule: AppliedRule;
  part: Shard | null;
  /** The options that were given, by a flag, a call or a config file. */
  chosen: string[];
  /** Set by commands over many files: compare at most this many pages. Page counts are still compared. */
  maxPages?: number;
}

const SPECS: Record<string, OptionSpec> = OPTIONS;

/** Validates options from any source. `label` spells an option's name as that source does. */
export function resolveSettings(given: OptionValues, label: (name: string) => string = flagOf): Settings {
  const values: Record<string, unknown> = {};
  for (const [name, spec] of Object.entries(SPECS)) {
    values[name] = 'default' in spec ? spec.default : (spec.env && process.env[spec.env]) || undefined;
  }
  for (const [name, value] of Object.entries(given)) {
    const spec = Object.hasOwn(SPECS, name) ? SPECS[name] : undefined;
    if (!spec) throw new CompareError('bad-option', `There is no option ${quote(name)}; check its spelling.`);
    if (value === undefined) continue;
    values[name] = plainValue(name, value);
    checkValue(label(name), spec, values[name]);
  }
  const options = values as FilledOptions;
  checkSelection(options, label);
  const chosen = Object.entries(given).flatMap(([name, value]) => (value === undefined ? [] : name));
  return { ...options, chosen, appliedRule: chooseRule(options), part: parseShard(options.shard, label('shard')) };
}

export function checkValue(label: string, spec: OptionSpec, value: unknown): void {
  const expected = expectation(spec, value);
  if (expected === null) return;
  const shown =
    spec.type === 'secret'
      ? ''
      : `, not ${printable(typeof value === 'number' ? String(value) : JSON.stringify(value))}`;
  throw new CompareError('bad-option', `${label} must be ${expected}${shown}.`);
}

/** Reads the boxes, patterns and page lists only to refuse a bad one before any work. */
function checkSelection(options: FilledOptions, label: (name: string) => string): void {
  for (const name of ['ignore', 'only'] as const) parseBoxes(options[name], label(name));
  compilePatterns(options.ignoreText);
  const { pages = '1-', candidatePages } = options;
  const labels = { original: label('pages'), candidate: label('candidatePages') };
  parsePageList(pages, labels.original);
  if (candidatePages === undefined) return;
  parsePageList(candidatePages, labels.candidate);
  checkListsMatch(pages, candidatePages, labels);
  if (options.matchPages) {
    const cause = `${labels.candidate} and ${label('matchPages')} both say which pages go together`;
    throw new CompareError('bad-option', `${cause}; leave one out.`);
  }
}

/** What the value should have been, or null if it is fine. */
function expectation(spec: OptionSpec, value: unknown): string | null {
  switch (spec.type) {
    case 'integer':
    case 'number': {
      const whole = spec.type === 'integer';
      const fits =
        typeof value === 'number' && value >= spec.min && value <= spec.max && (!whole || Number.isInteger(value));
      const unit = spec.inPoints ? ' points, or as much in mm, cm or in' : '';
      return fits ? null : `a ${whole ? 'whole ' : ''}number from ${spec.min} to ${spec.max}${unit}`;
    }
    case 'choice':
      return spec.choices.some((choice) => choice === value) ? null : `one of ${spec.choices.join(', ')}`;
    case 'choices': {
      const fits = Array.isArray(value) && value.length > 0 && value.every((item) => spec.choices.includes(item));
      return fits ? null : `a list of one or more of ${spec.choices.join(', ')}`;
    }
    case 'flag':
      return typeof value === 'boolean' ? null : 'true or false';
    case 'texts': {
      const boxes = spec.value?.endsWith('W,H') ? ', or of boxes with the numbers x, y, width and height' : '';
      return Array.isArray(value) && value.every((item) => typeof item === 'string')
        ? null
        : `a list of strings${boxes}`;
    }
    case 'secret':
      return typeof value === 'string' && !value.includes('\0') ? null : 'a string without NUL characters';
    default:
      return typeof value === 'string' && value !== '' ? null : 'a string that is not empty';
  }
}

/** A looser threshold asks for the `ssim` rule; a tighter one adds it, so that asking for more never catches less. */
function chooseRule(options: FilledOptions): AppliedRule {
  const tightening = [
    options.ssim - OPTIONS.ssim.default,
    options.ssimBlur - OPTIONS.ssimBlur.default,
    options.localP01 - OPTIONS.localP01.default,
    options.localThreshold - OPTIONS.localThreshold.default,
    OPTIONS.maxBadFraction.default - options.maxBadFraction,
  ];
  if (options.rule === 'ssim' || options.rule === 'exact') return options.rule;
  if (options.rule === undefined && tightening.some((step) => step < 0)) return 'ssim';
  return tightening.some((step) => step !== 0) ? 'perceptual+ssim' : 'perceptual';
}

function parseShard(text: string | undefined, label: string): Shard | null {
  if (text === undefined) return null;
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new CompareError('bad-option', `${label} must be I/N with I from 1 to N, such as 2/4, not ${quote(text)}.`);
}

export function isPerceptual({ appliedRule, checks }: Settings): boolean {
  return appliedRule.startsWith('perceptual') && checks.includes('pixels');
}

/** Whether some pages are left out by name, so that the documents' lengths may differ. */
export function choosesPages({ pages, candidatePages, only }: Settings): boolean {
  return (pages ?? candidatePages) !== undefined || (only.length > 0 && parseBoxes(only).every((box) => box.pages));
}

/** What a snapshot holds: the layout on request, and the structure unless only the layout is checked. */
export function snapshotParts({ checks, ignoreSections }: Settings): Record<'structure' | 'layout', boolean> {
  return {
    structure: checks.includes('structure') || !checks.includes('layout'),
    layout: checks.includes('layout') && !ignoreSections?.includes('layout'),
  };
}
