import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { AnyReport } from '../../model/suite.js';
import { packageFile } from '../../runtime/package.js';
import { escapeMarkup } from '../markup.js';
import { subjectOf, summaryLine } from '../summary.js';
import { reportLines } from '../terminal.js';
import { embedImages } from './embed-images.js';
import { toView } from './to-view.js';

/** One file that needs no network. The images come last, so that the viewer starts before they are all read. */
export async function renderHtml(original: AnyReport): Promise<Buffer> {
  const { report, elements } = await embedImages(original);
  const script = readFileSync(packageFile('dist/viewer/viewer.js'), 'utf8');
  const style = readFileSync(packageFile('dist/viewer/style.css'), 'utf8');
  const policy = `default-src 'none'; img-src data:; script-src ${hashOf(script)}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  const plain = [subjectOf(report), ...reportLines(report, { colour: false, quiet: !report.passed })].join('\n');
  const start = `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(`${summaryLine(report)} ${subjectOf(report)}`)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript><p>Allow scripts to see the pages.</p><pre>${escapeMarkup(plain)}</pre></noscript>
<script type="application/json" id="report">${JSON.stringify(toView(report)).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
`;
  return Buffer.concat([Buffer.from(start), ...elements, Buffer.from('</body>\n</html>\n')]);
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
