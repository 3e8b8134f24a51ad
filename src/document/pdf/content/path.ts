import { transform } from '../../../model/matrix.js';
import type { Frame, Operator, Operators } from './frame.js';

export const PATH_OPERATORS: Operators = {
  m: ['nn', ({ path, state }, x: number, y: number) => path.move(transform([x, y], state.ctm))],
  l: ['nn', ({ path, state }, x: number, y: number) => path.line(transform([x, y], state.ctm))],
  c: ['nnnnnn', ({ path, state }, ...points: number[]) => path.curve(points, state)],
  v: ['nnnn', ({ path, state }, ...points: number[]) => path.curve(points, state)],
  y: ['nnnn', ({ path, state }, ...points: number[]) => path.curve([...points, ...points.slice(2)], state)],
  h: ['', ({ path }) => path.close()],
  re: ['nnnn', rectangle],
  W: ['', (frame) => (frame.clips = 'nonzero')],
  'W*': ['', (frame) => (frame.clips = 'even-odd')],
  ...Object.fromEntries(['S', 's', 'f', 'F', 'f*', 'B', 'B*', 'b', 'b*', 'n'].map((name) => [name, painting(name)])),
};

function rectangle({ path, state }: Frame, x: number, y: number, width: number, height: number): void {
  path.move(transform([x, y, x + width, y, x + width, y + height, x, y + height], state.ctm));
  path.close();
}

function painting(name: string): Operator {
  const [closes, fills, strokes, evenOdd] = [
    /^[sb]/.test(name),
    /[fb]/i.test(name),
    /[sb]/i.test(name),
    name.endsWith('*'),
  ];
  const paint = (frame: Frame): void => {
    const { interpreter, state, path, clips } = frame;
    if (closes) path.close();
    const shape = path.take(evenOdd);
    frame.clips = undefined;
    if (fills || strokes)
      interpreter.device.path(shape ?? { subpaths: [], closed: [], evenOdd }, fills, strokes, state);
    if (shape && clips) state.clip = { shape: { ...shape, evenOdd: clips === 'even-odd' }, outer: state.clip };
  };
  return ['', paint];
}
