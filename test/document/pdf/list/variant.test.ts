// A page that is listed along with another must get the list that it gets alone.
import { expect, test } from 'vitest';
import { makePdf, seeded, stream, text } from '../../../support/pdf.js';
import { open } from '../support/files.js';

const STEPS = [
  ...['1 0 0 rg', '0 g', '0 0 1 RG', '3 w', '[2 1] 0 d', '1 0 0 1 5 7 cm', '/Half gs', '/Press gs', '2 Tc', '3 Tr'],
  ...[
    'q',
    'q',
    'Q',
    'Q q 0 0 300 300 re W n',
    '9 9 50 50 re f',
    '9 9 m 80 70 l S',
    '9 9 m',
    '0 0 300 300 re W n',
    '/Group Do',
    '/F2 9 Tf',
  ],
  ...['/P BMC', '/Span << /ActualText (word) >> BDC', 'EMC', '% BT\n', 'BI /W 2 /H 1 /BPC 8 /CS /G ID BT EI'],
  ...[
    text('Total'),
    text('BT 12', 90, 500),
    text('Other', 30, 80, 9, 'F3'),
    'BT (on) Tj ET',
    'BT (on) Tj 0 9 Td (and) Tj ET',
  ],
];

function listed(content) {
  const resources = '/ExtGState << /Half << /ca 0.5 >> /Press << /OP true >> >> /XObject << /Group 3 0 R >>';
  const objects = [stream('1 1 9 9 re f', '/Subtype /Form /BBox [0 0 20 20] /Group << /S /Transparency >>')];
  const { lists, tree } = open(makePdf([{ content, resources }], { objects }));
  return {
    alone: () => lists.read(tree.pages[0]),
    along: (variant) =>
      lists.readWithVariant(tree.pages[0], { original: [Buffer.from(content)], candidate: [Buffer.from(variant)] }),
  };
}

/** With the runs that one text stands for told by the first of them. */
function spelt({ list, ...facts }) {
  const firstOf = (actual) => actual && list.items.findIndex((item) => item.actual === actual);
  return {
    ...facts,
    ...list,
    gaps: list.gaps.toSorted(),
    items: list.items.map((item) => ({ ...item, first: firstOf(item.actual) })),
  };
}

test('both lists are those of plain reading, whatever was edited', () => {
  const random = seeded(1);
  const steps = (most) => Array.from({ length: random() * most }, () => STEPS[Math.floor(random() * STEPS.length)]);
  const shared = { heads: 0, tails: 0 };
  for (let turn = 0; turn < 1000; turn++) {
    const [head, tail] = [['q q q /F1 12 Tf', ...steps(9)], steps(9)];
    const [before, after] = [steps(3), steps(3)].map((middle) => [...head, ...middle, ...tail].join('\n'));
    const { original, candidate } = listed(before).along(after);
    expect(spelt(original), before).toEqual(spelt(listed(before).alone()));
    if (!candidate) continue;
    expect(spelt(candidate), `${before}\n→\n${after}`).toEqual(spelt(listed(after).alone()));
    const isShared = (at) =>
      original.list.items.length > 1 && original.list.items.at(at) === candidate.list.items.at(at);
    shared.heads += isShared(0);
    shared.tails += isShared(-1);
  }
  expect(Math.min(shared.heads, shared.tails)).toBeGreaterThan(15);
});

test('a page with a gap lends nothing to another', () => {
  const page = (word) => `7 Tr ${text('Clip')} 0 Tr ${text(word)}`;
  expect(listed(page('One')).along(page('Two')).candidate).toBeUndefined();
});
