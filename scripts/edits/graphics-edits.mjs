// Edits of colours, lines, paths and transparency. The fields of an edit are described in make.mjs.
import { numbersOf, writeNumber } from './operators.mjs';
import { unitOf } from './paintings.mjs';
import { addTo, movePoint, replace, setAround, setParameter, valueAt } from './splices.mjs';

/** In points as displayed, and all well above the tolerance. */
export const MOVES = [1, -1, 1, -1, 1.5, -2, 3, -6];

const isStroked = ({ name }) => /^[SsBb]\*?$/.test(name);
const isFilled = ({ name, type }) => type === 'text' || /^[fFBb]\*?$/.test(name);
/** A path that also clips would lose its clip between q and Q. */
const canWrap = ({ clip }) => !clip;
const isLine = (painting) => isStroked(painting) && canWrap(painting);
const leastUnit = ({ matrix }) => Math.min(unitOf(matrix, 0), unitOf(matrix, 1));
/** Caps and joins reach half the width, so on a thinner line they change by less than the tolerance. */
const isWide = (painting) => isLine(painting) && valueAt(painting, 'w') * leastUnit(painting) >= 1;
const hasCorner = ({ segments }) => segments.length > 2 || segments[0]?.name === 're';
const segmentsOf = ({ segments }, names) => segments.filter(({ name }) => names.includes(name));

const colour = (part, names, paints) => ({
  causes: ['colour'],
  fits: (painting) => {
    const setter = painting.set[part];
    return (
      paints(painting) && names.includes(setter?.name) && numbersOf(setter).length > 0 && !setter.operands.at(-1).name
    );
  },
  edit: ({ set }, pick) => {
    const levels = numbersOf(set[part]);
    const index = pick([...levels.keys()]);
    return addTo(set[part], index, pick([0.04, 0.07, 0.15, 0.4]) * (levels[index] > 0.5 ? -1 : 1));
  },
});

const lineStyle = (name, fits, choices) => ({
  causes: ['line'],
  fits,
  edit: (painting, pick) => setParameter(painting, name, pick(choices(valueAt(painting, name))), pick),
});
const otherStyles = (style) => [0, 1, 2].filter((other) => other !== style);

const dropped = (...names) => ({
  causes: ['removed'],
  fits: ({ name }) => names.includes(name),
  edit: (painting) => replace(painting, painting.type === 'path' ? 'n' : ''),
});

const droppedSetting = (part, causes) => ({
  causes,
  fits: ({ set }) => set[part],
  edit: ({ set }) => replace(set[part], ''),
});

/** Changes a copy of the graphics state dictionary in force, or sets a new one for one painting. */
const transparency = (causes, choices) => ({
  causes,
  fits: (painting) => painting.set.gs || (painting.type !== 'text' && canWrap(painting)),
  edit: (painting, pick, page) => {
    const { gs } = painting.set;
    const current = (gs && page.resolve(page.resources(gs.stream, '/ExtGState')[gs.operands[0]?.name])) || {};
    const entries = pick(choices(current));
    const alone = painting.type !== 'text' && canWrap(painting) && (!gs || pick([true, false]));
    return alone
      ? { ...setAround(painting, '/Edited gs'), resource: { '/ExtGState': entries } }
      : { ...replace(gs, '/Edited gs'), resource: { '/ExtGState': { ...current, ...entries } } };
  },
});

export const GRAPHICS_EDITS = {
  g: colour('fill', ['g'], isFilled),
  rg: colour('fill', ['rg'], isFilled),
  k: colour('fill', ['k'], isFilled),
  'sc or scn': colour('fill', ['sc', 'scn'], isFilled),
  G: colour('stroke', ['G'], isStroked),
  RG: colour('stroke', ['RG'], isStroked),
  K: colour('stroke', ['K'], isStroked),
  'SC or SCN': colour('stroke', ['SC', 'SCN'], isStroked),
  w: {
    causes: ['line'],
    fits: isLine,
    edit: (painting, pick) => {
      const [width, step] = [valueAt(painting, 'w'), pick([0.25, 0.25, 0.5, 1]) / leastUnit(painting)];
      return setParameter(painting, 'w', width + step * (width >= 2 * step ? pick([1, -1]) : 1), pick);
    },
  },
  d: {
    causes: ['line'],
    // A thin outline of a fill stands out from it by less than the tolerance.
    fits: (painting) => (isFilled(painting) ? isWide(painting) : isLine(painting)),
    edit: (painting, pick) => {
      // Round and square caps reach into the gaps.
      const caps = valueAt(painting, 'J') === 0 ? 0 : valueAt(painting, 'w');
      const [length, gap] = [pick([1, 3, 8]), pick([1, 2])].map((points) => points / leastUnit(painting));
      const dash = [length, gap + caps].map(writeNumber);
      const isDashed = painting.set.d && numbersOf(painting.set.d).length > 1;
      return setParameter(painting, 'd', `[${isDashed ? pick(['', dash.join(' ')]) : dash.join(' ')}] 0`, pick);
    },
  },
  J: lineStyle('J', (painting) => isWide(painting) && segmentsOf(painting, ['re', 'h']).length === 0, otherStyles),
  j: lineStyle('j', (painting) => isWide(painting) && hasCorner(painting), otherStyles),
  M: lineStyle(
    'M',
    (painting) => isWide(painting) && hasCorner(painting) && valueAt(painting, 'j') === 0,
    (limit) => [limit > 1.5 ? 1 : 10],
  ),
  cm: {
    causes: ['moved'],
    moves: true,
    fits: ({ set }) => set.cm,
    edit: ({ set }, pick) => movePoint(set.cm, 4, pick([0, 1]), pick(MOVES)),
  },
  'path coordinate': {
    causes: ['shape', 'line', 'moved'],
    moves: true,
    fits: (painting) => segmentsOf(painting, ['m', 'l', 'c', 'v', 'y', 're']).length > 0,
    edit: (painting, pick) => {
      const segment = pick(segmentsOf(painting, ['m', 'l', 'c', 'v', 'y', 're']));
      const index = pick({ c: [0, 2, 4], v: [0, 2], y: [0, 2] }[segment.name] ?? [0]);
      // A curve follows its control point less than half the way.
      const isControl = segment.name !== 're' && index < segment.operands.length - 2;
      return movePoint(segment, index, pick([0, 1]), pick(MOVES) * (isControl ? 3 : 1));
    },
  },
  're size': {
    causes: ['shape', 'line'],
    moves: true,
    fits: (painting) => segmentsOf(painting, ['re']).length > 0,
    edit: (painting, pick) => movePoint(pick(segmentsOf(painting, ['re'])), 2, pick([0, 1]), pick(MOVES)),
  },
  'drop fill': dropped('f', 'F', 'f*', 'B', 'B*', 'b', 'b*'),
  'drop stroke': dropped('S', 's'),
  'drop text': dropped('Tj', 'TJ'),
  'drop Do': dropped('Do', 'BI'),
  'drop sh': dropped('sh'),
  // The dictionary may hold opacity, a blend mode, a soft mask or the style of lines.
  'drop gs': droppedSetting('gs', ['colour', 'line', 'shape', 'image', 'added']),
  'drop clip': { ...droppedSetting('W', ['shape', 'line', 'image', 'added']), moves: true },
  'fill rule': {
    causes: ['shape'],
    fits: (painting) => /^[fF]/.test(painting.name) && segmentsOf(painting, ['m', 're']).length > 1,
    edit: (painting) => replace(painting, painting.name === 'f*' ? 'f' : 'f*'),
  },
  'fill to stroke': {
    causes: ['shape', 'line', 'colour', 'removed'],
    fits: ({ name }) => /^[fF]/.test(name),
    edit: (painting) => replace(painting, 'S'),
  },
  opacity: transparency(['colour'], ({ '/ca': alpha = 1 }) =>
    [0.1, 0.2, 0.45].map((step) => (alpha > 0.5 ? alpha - step : alpha + step)).map((to) => ({ '/ca': to, '/CA': to })),
  ),
  'blend mode': transparency(['colour'], ({ '/BM': mode = '/Normal' }) =>
    ['/Normal', '/Multiply', '/Screen', '/Overlay', '/Difference', '/Luminosity']
      .filter((other) => other !== mode)
      .map((other) => ({ '/BM': other })),
  ),
};
