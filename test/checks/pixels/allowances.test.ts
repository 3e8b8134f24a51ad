// Each allowance of the second look, beside the nearest real change. Places are in pixels of 0.12 pt, and marks may drift by 3.
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/pdf.js';
import { EVERYWHERE, look } from './slices.js';

const EDGE = 200;
const [BLACK, NAVY, RED] = [
  [0, 0, 0],
  [20, 30, 90],
  [220, 0, 0],
];
const grey = (level) => [level, level, level];
const inPoints = (x, y, width, height) => ({ x: x * 0.12, y: y * 0.12, width: width * 0.12, height: height * 0.12 });
const ELSEWHERE = inPoints(150, 150, 50, 50);
const STRICT = { strict: [EVERYWHERE] };

/** A mark is `[x, y, width, height, colour]`, and its colour may be a function of the place. */
function paint(marks, edge = EDGE) {
  const pixels = Buffer.alloc(edge * edge * 3, 255);
  for (const [left, top, width, height, colour = BLACK] of marks) {
    for (let y = Math.max(top, 0); y < Math.min(top + height, edge); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, edge); x++) {
        pixels.set(typeof colour === 'function' ? colour(x, y) : colour, (y * edge + x) * 3);
      }
    }
  }
  return { width: edge, height: edge, pixels };
}

const move = (marks, dx, dy) => marks.map(([x, y, ...rest]) => [x + dx, y + dy, ...rest]);

/** The verdict must not depend on which side is the original. */
async function verdicts(before, after, causes) {
  const [a, b] = [paint(before), paint(after)];
  return [await look(a, b, causes), await look(b, a, causes)].map((boxes) => (boxes.length > 0 ? 'changed' : 'same'));
}
const same = async (...pair) => expect(await verdicts(...pair)).toEqual(['same', 'same']);
const changed = async (...pair) => expect(await verdicts(...pair)).toEqual(['changed', 'changed']);

const LETTER = [
  [50, 50, 5, 24],
  [50, 69, 16, 5],
];

describe('the drift of a window', () => {
  test('reaches the tolerance', () => same(LETTER, move(LETTER, 3, -3), STRICT));
  test('goes no further', () => changed(LETTER, move(LETTER, 5, 0)));
  test('keeps a colour to 3 levels', async () => {
    await same([[50, 50, 40, 40, grey(100)]], [[52, 50, 40, 40, grey(103)]]);
    await changed([[50, 50, 40, 40, grey(100)]], [[52, 50, 40, 40, grey(104)]]);
  });
  test('keeps the colour of a stroke that is all edge', () => changed([[50, 50, 2, 60]], [[51, 50, 2, 60, grey(30)]]));
});

describe('marks that drift apart', () => {
  const other = [[72, 50, 5, 24]];
  test('each take a shift', () => same([...LETTER, ...other], [...move(LETTER, -2, 0), ...move(other, 3, 1)]));
  test('each keep their shape', () => changed([...LETTER, ...other], [...move(LETTER, -2, 0), [75, 51, 5, 17]]));
  test('are not lines of hatching', () => {
    const lines = (offsets) => offsets.map((offset, index) => [50 + 9 * index + offset, 20, 2, 100]);
    return changed(lines([0, 0, 0, 0, 0]), lines([-3, 3, 0, -3, 3]));
  });
});

describe('marks that touch', () => {
  const rule = [20, 70, 150, 4];
  const [before, after] = [50, 53].map((x) => [rule, [x, 40, 5, 60]]);
  const apart = [[20, 68, 150, 4], after[1]];
  const crossed = [...before, [64, 40, 5, 60]];
  const parted = [rule, [48, 40, 5, 60], [66, 40, 5, 60]];
  test('may move as one', () => same(before, apart, STRICT));
  test('take two shifts', () => same(crossed, parted));
  test('take one where the look is strict', () => changed(crossed, parted, STRICT));
  test('do not widen a stroke', () => changed(before, [rule, [48, 40, 9, 60]]));
});

describe('rounded outlines', () => {
  const stem = [[50, 30, 10, 70]];
  const bulged = (depth, length) => [...stem, [60, 56, depth, length], [50 - depth, 56, depth, length]];
  test('may stray by a pixel', () => same(stem, bulged(1, 6)));
  test('may not where the look is strict', () => changed(stem, bulged(1, 6), STRICT));
  test('do not widen a whole stroke', () => changed(stem, [[49, 30, 13, 70]]));
  test('do not give a full stop a tail', () => {
    const stop = [60, 60, 6, 6];
    return changed([stop], [stop, [63, 66, 3, 4]]);
  });

  describe('of an outlined word', () => {
    const hinted = [[49, 30, 12, 70]];
    test('may stray further', () => same(stem, hinted, { outlined: [EVERYWHERE] }));
    test('may not outside the word', () => changed(stem, hinted, { outlined: [ELSEWHERE] }));
    test('may not where the look is also strict', () => changed(stem, hinted, { outlined: [EVERYWHERE], ...STRICT }));
    test('do not add a stroke', () => changed(stem, [...stem, [60, 56, 12, 5]], { outlined: [EVERYWHERE] }));
  });
});

describe('a speck', () => {
  const dots = (count) => Array.from({ length: count }, (_, index) => [20 + 24 * index, 52, 2, 2]);
  test('passes alone', () => same([], dots(1)));
  test('fails in a dotted line', () => changed([], dots(7)));
  test('is smaller than half a point', () => changed([], [[52, 52, 4, 4]]));
});

describe('where marks meet', () => {
  const fill = [20, 20, 100, 100, NAVY];
  const rule = [20, 60, 100, 8];
  const light = [
    [20, 20, 100, 41, [181, 240, 138]],
    [20, 61, 100, 40, [201, 244, 142]],
  ];
  const CASES = {
    'a seam between light fills': { before: light, after: [...light, [20, 60, 100, 1, [199, 243, 164]]] },
    'a seam': { before: [fill], after: [fill, [70, 20, 1, 100, [130, 135, 170]]] },
    'a fringe': {
      before: [rule, [20, 68, 100, 1, grey(128)]],
      after: [rule, [20, 68, 100, 1, [255, 80, 40]]],
    },
    'an uncovered edge': {
      before: [
        [0, 0, EDGE, 61, grey(120)],
        [0, 57, EDGE, 1],
      ],
      after: [
        [0, 0, EDGE, 61, grey(120)],
        [0, 57, EDGE, 1],
        [0, 60, EDGE, 1],
      ],
    },
  };
  describe.each(Object.entries(CASES))('%s', (_name, { before, after }) => {
    test('is forgiven', () => same(before, after, { seams: [EVERYWHERE] }));
    test('is not elsewhere', () => changed(before, after, { seams: [ELSEWHERE] }));
  });
  const seams = { seams: [EVERYWHERE] };
  test('a white line is no seam', () => changed([fill], [fill, [70, 20, 1, 100, grey(255)]], seams));
  test('a grey line is no seam', () => changed(light, [...light, [20, 60, 100, 1, grey(220)]], seams));
  test('a line of two pixels is no seam', () => changed([fill], [fill, [70, 20, 2, 100, [130, 135, 170]]], seams));
  test('a coloured line is no fringe', () =>
    changed([rule, [20, 68, 100, 3, grey(66)]], [rule, [20, 68, 100, 3, RED]], seams));
  test('a new line is no uncovered edge', () => {
    const shade = [0, 0, EDGE, 61, grey(120)];
    return changed([shade], [shade, [0, 60, EDGE, 1]], seams);
  });
});

describe('the noise of a lossy image', () => {
  const PAPER = 220;
  const bar = [40, 60, 60, 6];
  /** Squares of 3 pixels, lighter and darker by turns. */
  const noisy = (levels, offset = 0) => {
    const shade = (x, y) => grey(PAPER + offset + ((Math.floor(x / 3) + Math.floor(y / 3)) % 2 ? levels : -levels));
    return [[0, 0, EDGE, EDGE, grey(PAPER)], [39, 66, 60, 12, shade], bar];
  };
  const lossy = (step, box = EVERYWHERE) => ({ lossy: [{ box, pixel: 0.36, step }] });
  test('is forgiven', () => same(noisy(0), noisy(25), lossy(17)));
  test('is forgiven where no step is known', () => same(noisy(0), noisy(25), lossy(0)));
  test('is not outside the image', () => changed(noisy(0), noisy(25), lossy(17, ELSEWHERE)));
  test('has no mean', () => changed(noisy(0), noisy(5, -15), lossy(17)));
  test('is bounded by the quantisation', async () => {
    await same(noisy(0, -80), noisy(60, -80), lossy(58));
    await changed(noisy(0, -80), noisy(60, -80), lossy(17));
  });
  test('is that of the coarser of two images', () => {
    return same(noisy(0, -80), noisy(60, -80), { lossy: [...lossy(58).lossy, ...lossy(6).lossy] });
  });
  test('needs detail nearby', () => changed(noisy(0).slice(0, 2), noisy(25).slice(0, 2), lossy(17)));
  test('lets marks on top of the image drift apart', () => {
    const marks = (dx) => [...move(LETTER, -dx, 40), [72 + dx, 90, 5, 24]];
    return same([...noisy(0), ...marks(0)], [...noisy(25), ...marks(2)], lossy(17));
  });
});

describe('a skipped box', () => {
  const blanks = [inPoints(120, 120, 20, 20)];
  test('hides what drifts out of it', () => same([[100, 125, 30, 5]], [[97, 125, 30, 5]], { blanks }));
  test('hides nothing beside it', () => changed([], [[145, 125, 5, 5]], { blanks }));
  test('is found among many, in every block', async () => {
    const [edge, random] = [2000, seeded(1)];
    const corners = Array.from({ length: 2500 }, (_, index) => [(index % 50) * 40, Math.floor(index / 50) * 40]);
    const many = corners.map(([x, y]) => inPoints(x + 4, y + 4, 20, 20));
    const spills = corners.map(([x, y]) => [x + 2, y + 2, 24, 4 + Math.floor(20 * random())]);
    const frames = [paint([], edge), paint([...spills, [1030, 1030, 5, 5]], edge)];
    const found = await look(...frames, { blanks: many });
    expect(found.map(({ x, y }) => [x, y].map((points) => Math.round(points / 0.12)))).toEqual([[1024, 1024]]);
  });
});

describe.each([
  ['left', ([x, y, width, height]) => [x, y, width, height]],
  ['right', ([x, y, width, height]) => [EDGE - x - width, y, width, height]],
  ['top', ([x, y, width, height]) => [y, x, height, width]],
  ['bottom', ([x, y, width, height]) => [y, EDGE - x - width, height, width]],
])("at the page's %s edge", (_edge, turn) => {
  const slope = Array.from({ length: 12 }, (_, step) => [step - 4, 50 + 3 * step, 1, 8]);
  test('a line of half a point is seen', () => changed([], [[0, 50, 4, 40]].map(turn)));
  test('a strict look sees the last pixel', () => changed([], [[0, 50, 1, 40]].map(turn), STRICT));
  test('a line may drift off', () => same([[0, 50, 3, 40]].map(turn), []));
  test.each([{}, STRICT])('a mark may drift partly off', (causes) => {
    return same(slope.map(turn), move(slope, -3, 0).map(turn), causes);
  });
});
