import { STDOUT } from '../model/options.js';
import type { AnyReport } from '../model/suite.js';
import { withoutImages } from './images.js';
import { keepShardImages } from './shard-images.js';

interface Format {
  render(report: AnyReport, path: string): Promise<string | Uint8Array>;
  /** Matches what any release writes, as `olderText` gives it. Only such a file is ever removed. */
  signature: RegExp;
}

/** The reports, by the name of their option. */
export const FORMATS = {
  json: {
    async render(report, path) {
      const stored = report.shard && path !== STDOUT ? await keepShardImages(report, path) : withoutImages(report);
      return `${JSON.stringify(stored, null, 2)}\n`;
    },
    signature: /^\{\s*"schema_version": ?\d+,\s*"tool_version": ?"[^"]*",\s*"poppler_version":/,
  },
  html: {
    render: async (report): Promise<Uint8Array> => (await import('./html/html.js')).renderHtml(report),
    signature: /^<!doctype html>\s*<html lang="en-GB">.{0,500}<title>(Passed|Failed|Could not tell): /s,
  },
  junit: {
    render: async (report) => (await import('./junit.js')).renderJunit(report),
    signature: /^<\?xml [^>]*>\s*<testsuites name="pdf-perceptual-compare"/,
  },
  markdown: {
    render: async (report) => (await import('./markdown.js')).renderMarkdown(report),
    signature: /^## (✅ Passed|❌ Failed|⚠️ Could not tell): /,
  },
  diffPdf: {
    render: async (report) => (await import('./diff-pdf/diff-pdf.js')).renderDiffPdf(report),
    // A reviewer who saves comments in the file gives it another trailer, and makes it a document of their own.
    signature:
      /^%PDF-.*\/Producer \(pdf-perceptual-compare .*\/Size \d+\n\/Root 2 0 R\n\/Info 3 0 R\n\/ID .{71}\n>>\nstartxref\n\d+\n%%EOF\s*$/s,
  },
} satisfies Record<string, Format>;

export type ReportName = keyof typeof FORMATS;

export const REPORTS = Object.keys(FORMATS) as ReportName[];
