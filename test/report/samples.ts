// Reports built by hand, for cases that are slow or awkward to get from a comparison.
import { summarise } from '../../src/verdict.js';

export const BOX = { x: 100, y: 80, width: 48, height: 12 };
export const LETTER = { width: 612, height: 792 };

/** Markup of every format, a terminal escape, a line break, a NUL and a direction override. */
export const HOSTILE =
  '</script><img src=x onerror=alert(1)>]]><!-- `a` **b** [c](http://d) @e &amp; \x1b[2J\n\0\u202e';

export function page(number, fields = {}) {
  return {
    page: number,
    original_page: number,
    candidate_page: number,
    pairing: 'paired',
    identical: true,
    shift_x: 0,
    shift_y: 0,
    ...scores(1, 0),
    verdict: 'PASS',
    level: null,
    reason: null,
    size: { original: LETTER, candidate: LETTER },
    regions: [],
    text_changes: [],
    masks: [],
    notes: [],
    images: null,
    ...fields,
  };
}

export function scores(ssim, bad = ssim) {
  return { ssim, ssim_blur: ssim, local_p01: ssim, local_min: ssim, local_bad_fraction: bad };
}

export function region(fields = {}) {
  return { kind: 'text changed', box: BOX, moved_by: null, colours: null, close_up: null, ...fields };
}

export function words(original, candidate, fields = {}) {
  return { original, candidate, box: BOX, fails: true, ...fields };
}

export function failedPage(number, fields = {}) {
  const findings = { regions: [region()], text_changes: [words('1,238.50', '1,288.50')] };
  return page(number, {
    identical: false,
    ...scores(0.99, 0.01),
    verdict: 'FAIL',
    level: 'text',
    ...findings,
    ...fields,
  });
}

export function errorPage(number, reason = 'Poppler could not draw it') {
  return page(number, { identical: false, ...scores(null), verdict: 'ERROR', reason });
}

export function pair(results, { problems = [], checks = ['pages', 'text', 'pixels'], ...fields } = {}) {
  const thresholds = { ssim: 0.995, ssim_blur: 0.999, local_p01: 0.98, local_threshold: 0.98, max_bad_fraction: 0.005 };
  return {
    schema_version: 1,
    tool_version: '1.2.3',
    poppler_version: '22.12.0',
    original: 'a.pdf',
    candidate: 'b.pdf',
    pages: results.length,
    page_counts: { original: results.length, candidate: results.length },
    ...summarise(results, problems),
    parameters: {
      dpi: 150,
      jobs: 1,
      tile: 128,
      blur: 0.5,
      align: 0,
      ...thresholds,
      rule: 'perceptual',
      tolerance: 0.33,
      checks,
    },
    results,
    problems,
    document_text_changes: [],
    structure_changes: [],
    notes: [],
    shard: null,
    ...fields,
  };
}

export function unequalCounts() {
  const problems = [{ level: 'pages', message: 'Page counts differ: 3 and 4.' }];
  return pair([], { problems, pages: 3, page_counts: { original: 3, candidate: 4 } });
}

export function file(name, report) {
  return { name, verdict: report.passed ? 'PASS' : 'FAIL', level: report.level, reason: null, report };
}

export function unopened(name, verdict, reason) {
  return { name, verdict, level: verdict === 'FAIL' ? 'pages' : null, reason, report: null };
}

export function suite(files, fields = {}) {
  const count = (wanted) => files.filter(({ verdict }) => verdict === wanted).length;
  const failed = count('FAIL') + count('ERROR');
  return {
    schema_version: 1,
    tool_version: '1.2.3',
    poppler_version: '22.12.0',
    command: 'folders',
    original: 'before',
    candidate: 'after',
    passed: failed === 0,
    level: files.find(({ level }) => level)?.level ?? null,
    summary: {
      files: files.length,
      passed_files: count('PASS'),
      failed_files: count('FAIL'),
      error_files: count('ERROR'),
      skipped_files: count('SKIP'),
      identical_pages: 0,
      passed_pages: 0,
      failed_pages: failed,
    },
    files,
    notes: [],
    shard: null,
    ...fields,
  };
}

/** A suite with every field of the model in use. `text` makes each piece of outside text from a name for it. */
export function everything(text = (name) => name) {
  const elsewhere = { ...BOX, y: 400 };
  const structure = { section: 'tags', page: 1, kind: 'changed', accessibility: null };
  const report = pair(
    [
      failedPage(1, {
        regions: [region(), region({ kind: 'moved', box: elsewhere, moved_by: { x: 1, y: -2.5 } })],
        text_changes: [words(text('old-word'), text('new-word'))],
      }),
      page(2, {
        masks: [
          { source: text('mask-source'), box: BOX, text: { original: text('old-date'), candidate: text('new-date') } },
        ],
        text_changes: [words(text('old-hidden'), text('new-hidden'), { fails: false })],
        notes: [text('page-note')],
      }),
      errorPage(3, text('page-reason')),
      failedPage(4, { pairing: 'inserted', original_page: null, regions: [], text_changes: [], ...scores(null) }),
    ],
    {
      original: text('original-name'),
      candidate: text('candidate-name'),
      problems: [{ level: 'structure', message: text('problem-message') }],
      document_text_changes: [
        { original: '', candidate: text('new-paragraph'), original_page: null, candidate_page: 4, box: BOX },
      ],
      document_text_moves: [
        {
          id: 1,
          text: text('moved-paragraph'),
          context: { before: '', after: '' },
          places: { original: [{ page: 1, box: BOX }], candidate: [{ page: 4, box: elsewhere }] },
        },
      ],
      structure_changes: [
        { ...structure, path: text('plain-path'), original: text('old-value'), candidate: text('new-value') },
        { ...structure, path: 'Figure', original: 'alt', candidate: null, accessibility: text('harm') },
      ],
      notes: [text('document-note')],
    },
  );
  const files = [
    file('same.pdf', pair([page(1)], { checks: ['text'] })),
    file(text('file-name'), report),
    unopened(text('skipped-name'), 'SKIP', text('skip-reason')),
  ];
  return suite(files, { notes: [text('suite-note')] });
}
