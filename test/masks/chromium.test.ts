import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { scratch } from '../support/run.js';

const DATE = String.raw`\d+ (May|September) \d{4}`;
const [SHORT, LONG] = ['1 May 2031', '21 September 2032'];

const sentence = (style) => (date) =>
  `<p style="${style}">Gypsy jugs<br>The goods were sent on ${date}, to the <span class=x>yard</span> by the kiln<br>Tall hills`;
const cells = (date) =>
  `<table border=1 style="width:100%;table-layout:fixed;border-collapse:collapse"><tr class=x style="background:#fec">
  <td>${date}<td align=center>${date}<td align=right>${date}<tr><td>Jugs<td>Kilns<td>12.50</table>`;
const header = (date) =>
  `<div style="display:flex;justify-content:space-between;border-bottom:1px solid"><b>Acme</b><span>Printed ${date}</span></div>`;
const watermark = (date) =>
  `<p>Quick jugs of <span class=x>syrup</span> hang by the kiln, and the yard is full of them, as it has been since the spring
  <div style="position:absolute;width:100%;text-align:center;top:45px;font-size:30px;opacity:.3;transform:rotate(-11deg)">Copy of ${date} only</div>`;
const photo = 'background:linear-gradient(90deg,#fc9,#9cf)';

/** How a date is laid out, and the style that makes the nearest real change. `.d` is the date. */
const SCENES = {
  'left-aligned': [sentence(''), '.x{color:#600}'],
  'right-aligned': [sentence('text-align:right'), '.x{position:relative;left:1px}'],
  centred: [sentence('text-align:center'), '.d{position:relative;top:1px}'],
  justified: [sentence('text-align:justify;text-align-last:justify'), '.x{position:relative;left:2px}'],
  'in a Type 3 font': [sentence('font-family:C059;font-size:14px'), '.d{font-weight:bold}'],
  'in italics': [sentence('font:italic 16px Liberation Sans'), '.d{font-size:15px}'],
  'with letter spacing': [sentence('letter-spacing:1px;font-size:12px'), '.d{font-family:Liberation Sans}'],
  'on a gradient': [sentence(photo), '.d{text-decoration:line-through}'],
  'in a header': [header, '.d{visibility:hidden}'],
  'in a clipped box': [
    (date) => `<div class=x style="overflow:hidden;height:17px">Due ${date}</div>`,
    '.x{height:9px!important}',
  ],
  'in table cells': [cells, '.x{background:#fdc!important}'],
  underlined: [(date) => `<p>It was <u class=x>sent on ${date}</u>, by van`, '.x{text-decoration-color:red}'],
  'in a link': [
    (date) => `<p>See <a class=x href="https://example.com/">${date}</a> or <u>ask</u>`,
    '.x{text-decoration:none}',
  ],
  'in a badge': [
    (date) =>
      `<p>Due <span class=x style="background:#036;color:#fff;padding:3px 9px;border-radius:6px">${date}</span> at noon`,
    '.d{color:#036}',
  ],
  'before an icon': [
    (date) => `<p>Due ${date} <svg width=12 height=12><circle class=x cx=6 cy=6 r=5 /></svg> paid`,
    '.x{r:4px}',
  ],
  'in a diagonal watermark': [watermark, '.x{color:#600}'],
  'in right-to-left text': [
    (date) => `<p dir=rtl style="font-family:DejaVu Sans">שלום ${date} <span class=x>עולם</span>`,
    '.x{color:red}',
  ],
};
const SPOILT = {
  'widens a column': (date) => `<table><tr><td>${date}<td>Paid<tr><td>Jugs<td>Due</table>`,
  'rewraps a paragraph': (date) =>
    `<p style="width:300px">On ${date} the goods were sent to the yard by the old kiln, and left there`,
};

test('dates that Chromium lays out are ignored, and the nearest change to each fails', async () => {
  const page = (make, date, style = '') =>
    `<section><style>@scope{${style}}</style>${make(`<span class=d>${date}</span>`)}</section>`;
  const html = (date, isChanged) => `<meta charset=utf-8>
    <style>@page{size:7in 2in;margin:.2in}body{margin:0}section{break-after:page;position:relative}</style>
    ${Object.values(SCENES)
      .map(([make, change]) => page(make, date) + page(make, date, isChanged ? change : ''))
      .join('')}
    ${Object.values(SPOILT)
      .map((make) => page(make, date))
      .join('')}`;
  const cwd = scratch({ 'a.html': html(SHORT, false), 'b.html': html(LONG, true) });
  for (const name of ['a', 'b']) {
    const flags = ['--headless', '--no-sandbox', '--no-pdf-header-footer', `--user-data-dir=${join(cwd, 'profile')}`];
    execFileSync('chromium', [...flags, `--print-to-pdf=${name}.pdf`, `${name}.html`], { cwd, stdio: 'ignore' });
  }
  const { results } = await comparePdfs(join(cwd, 'a.pdf'), join(cwd, 'b.pdf'), { ignoreText: [DATE] });

  for (const name of Object.keys(SCENES)) {
    const [same, changed] = results.splice(0, 2);
    expect.soft(same, name).toMatchObject({ verdict: 'PASS', regions: [] });
    expect.soft(same.masks[0]?.text, name).toEqual({ original: SHORT, candidate: LONG });
    expect.soft(changed.verdict, name).toBe('FAIL');
  }
  for (const [index, name] of Object.keys(SPOILT).entries())
    expect.soft(results[index].regions[0]?.summary, name).toContain(`because the masked "${SHORT}" → "${LONG}" is`);
});
