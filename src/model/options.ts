import { POINTS_PER_INCH } from './box.js';
import type { OtherForms } from './given.js';
import { ALL_SECTIONS } from './structure.js';

/** In the order in which they run: cheapest first. */
export const CHECKS = ['pages', 'text', 'pixels', 'structure', 'layout'] as const;
export const RULES = ['perceptual', 'ssim', 'exact'] as const;
export const PAGE_BOXES = ['crop', 'trim', 'bleed', 'art', 'media'] as const;
/** As a report's path. */
export const STDOUT = '-';

export type PageBox = (typeof PAGE_BOXES)[number];
export type Check = (typeof CHECKS)[number];
export type Rule = (typeof RULES)[number];

type Spec = { help: string; value?: string; env?: string } & (
  | { type: 'integer' | 'number'; min: number; max: number; default?: number; inPoints?: true }
  | { type: 'choice'; choices: readonly string[]; default?: string }
  /** Comma-separated on the command line. */
  | { type: 'choices'; choices: readonly string[]; default?: readonly string[] }
  | { type: 'flag'; default: false }
  | { type: 'text' | 'path' | 'secret' }
  /** Repeatable on the command line. */
  | { type: 'texts'; default: readonly string[] }
);

export type OptionSpec = Spec & { group: string };
type Grouped<Table> = { [Name in keyof Table]: Table[Name] & { group: string } };

export const WHOLE = { type: 'integer', value: 'N', min: 1 } as const;
const AMOUNT = { type: 'number', value: 'S', min: 0 } as const;
export const SCORE = { ...AMOUNT, max: 1 } as const;
const LIST = { type: 'choices', value: 'LIST' } as const;
const REPEATED = { type: 'texts', default: [] } as const;
const SWITCH = { type: 'flag', default: false } as const;
const OUTPUT = { type: 'path', value: 'PATH' } as const;
const PASSWORD = { type: 'secret', value: 'TEXT' } as const;

/** Every option, declared once. Flags, help, the config file and the library's validation derive from this table. */
export const OPTIONS = {
  ...inGroup('Verdict', {
    rule: { type: 'choice', value: 'RULE', choices: RULES, help: 'how pixels are judged (default: perceptual)' },
    tolerance: {
      ...AMOUNT,
      value: 'LENGTH',
      max: POINTS_PER_INCH,
      default: 0.33,
      inPoints: true,
      help: 'how far a mark may move, in points or with a unit (3mm)',
    },
    checks: { ...LIST, choices: CHECKS, default: ['pages', 'text', 'pixels'], help: 'what to check' },
    strictText: { ...SWITCH, help: 'fail changed words even where they look the same' },
    accessibilityOnly: { ...SWITCH, help: 'fail only the structure changes that harm accessibility' },
    failFast: { ...SWITCH, help: 'stop at the first failure' },
    align: { ...WHOLE, min: 0, max: 100, default: 0, help: 'forgive a shift of the whole page by up to N pixels' },
    allowDamaged: { ...SWITCH, help: 'judge what Poppler could draw instead of reporting ERROR' },
  }),
  ...inGroup('What is compared', {
    pages: { type: 'text', value: 'LIST', help: 'only these pages, such as 1-3,7,10- or 1,last' },
    candidatePages: { type: 'text', value: 'LIST', help: "the candidate's pages that go with --pages, in order" },
    matchPages: { ...SWITCH, help: 'pair pages by content, and report inserted, removed and moved ones' },
    box: { type: 'choice', value: 'BOX', choices: PAGE_BOXES, default: 'crop', help: 'the page box to compare' },
    only: { ...REPEATED, value: '[PAGES:]X,Y,W,H', help: 'compare only this box, given as for --ignore; repeatable' },
    ignore: {
      ...REPEATED,
      value: '[PAGES:]X,Y,W,H',
      help: 'skip a box, in points from the top left or with a unit (10mm); repeatable',
    },
    ignoreText: { ...REPEATED, value: 'REGEX', help: 'skip text that matches on both sides; repeatable' },
    ignoreSections: { ...LIST, choices: ALL_SECTIONS, help: 'leave these sections out of structure snapshots' },
  }),
  ...inGroup('Reports', {
    json: { ...OUTPUT, help: 'write the report as JSON; for any one report, - is stdout' },
    html: { ...OUTPUT, help: 'write one offline page for reviewing the changes' },
    junit: { ...OUTPUT, help: 'write JUnit XML' },
    markdown: { ...OUTPUT, help: 'write a summary for a pull request or a job' },
    diffPdf: { ...OUTPUT, help: 'write the changed pages, marked, as a PDF' },
    saveFailures: { ...OUTPUT, value: 'DIR', help: 'save images of each failed page' },
    keepRendered: { ...OUTPUT, value: 'DIR', help: 'keep the compared images' },
    verbose: { ...SWITCH, help: 'print every finding in full' },
    quiet: { ...SWITCH, help: 'print failures only' },
  }),
  ...inGroup('Input', {
    config: {
      type: 'path',
      value: 'FILE',
      help: 'read these options from JSON, with overrides by file glob; flags win',
    },
    password: { ...PASSWORD, env: 'PDF_COMPARE_PASSWORD', help: 'password of both files' },
    originalPassword: { ...PASSWORD, env: 'PDF_COMPARE_ORIGINAL_PASSWORD', help: 'password of the original' },
    candidatePassword: { ...PASSWORD, env: 'PDF_COMPARE_CANDIDATE_PASSWORD', help: 'password of the candidate' },
  }),
  ...inGroup('Many files', {
    include: { ...REPEATED, value: 'GLOB', help: 'take only these files or folders (default: PDFs); repeatable' },
    exclude: { ...REPEATED, value: 'GLOB', help: 'leave these files or folders out; repeatable' },
  }),
  ...inGroup('Drawing', {
    dpi: { ...WHOLE, max: 2400, default: 150, help: 'render resolution' },
    jobs: { ...WHOLE, max: 1024, help: 'most renders and comparisons at once (default: usable CPUs)' },
    frames: {
      type: 'choice',
      value: 'FORMAT',
      choices: ['ppm', 'png'],
      default: 'ppm',
      help: 'the format that Poppler hands over; same result',
    },
    renderAll: { ...SWITCH, help: 'draw pages even where their source is the same' },
    timeout: { ...AMOUNT, min: 0.01, max: 86_400, default: 60, help: 'seconds that Poppler may spend on one page' },
    shard: { type: 'text', value: 'I/N', help: 'do part I of N of the work; join the JSON reports with "merge"' },
  }),
  ...inGroup('SSIM scores', {
    tile: { ...WHOLE, max: 100_000, default: 128, help: 'tile edge in pixels' },
    blur: {
      ...AMOUNT,
      value: 'R',
      max: 50,
      default: 0.5,
      help: 'Gaussian radius (sigma) in pixels for the blurred score; 0 is no blur',
    },
    ssim: { ...SCORE, default: 0.995, help: 'least global SSIM' },
    ssimBlur: { ...SCORE, default: 0.999, help: 'least global SSIM after blurring' },
    localP01: { ...SCORE, default: 0.98, help: "least first percentile of the tiles' mean SSIM" },
    localThreshold: { ...SCORE, default: 0.98, help: 'a tile with a lower mean is bad' },
    maxBadFraction: { ...SCORE, value: 'F', default: 0.005, help: 'largest share of bad tiles' },
  }),
};

export type OptionName = keyof typeof OPTIONS;

type ValueOf<Option> = Option extends { type: 'integer' | 'number' }
  ? number
  : Option extends { type: 'choice'; choices: readonly (infer Choice)[] }
    ? Choice
    : Option extends { type: 'choices'; choices: readonly (infer Choice)[] }
      ? readonly Choice[]
      : Option extends { type: 'flag' }
        ? boolean
        : Option extends { type: 'texts' }
          ? readonly string[]
          : string;

/** The flags of a table, in camel case. */
export type ValuesOf<Table> = { -readonly [Name in keyof Table]?: ValueOf<Table[Name]> };

type PlainValues = ValuesOf<typeof OPTIONS>;

export type OptionValues = Omit<PlainValues, keyof OtherForms> & OtherForms;

/** Options with every default filled in. */
export type FilledOptions = PlainValues & {
  [Name in OptionName as (typeof OPTIONS)[Name] extends { default: unknown } ? Name : never]: ValueOf<
    (typeof OPTIONS)[Name]
  >;
};

/** `localP01` is `--local-p01`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Puts options under one heading of the help. */
export function inGroup<const Table extends Record<string, Spec>>(group: string, table: Table): Grouped<Table> {
  const entries = Object.entries(table).map(([name, spec]) => [name, { ...spec, group }]);
  return Object.fromEntries(entries);
}
