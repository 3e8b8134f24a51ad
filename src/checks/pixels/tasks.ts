import type { fitMasks } from '../../masks/pixels/fit.js';
import type { makeThumbnail } from '../../pairing/thumbnail.js';
import { describe, findInk } from './describe.js';
import { measure } from './measure.js';
import type { drawPictures } from './pictures.js';
import { lookAtSlice } from './second-look/slice.js';

/** The pixel work: files and plain data in, plain data out, so that any thread can do it. */
export const TASKS = {
  measure,
  lookAtSlice,
  describe,
  findInk,
  drawPictures: async (...args: Parameters<typeof drawPictures>): ReturnType<typeof drawPictures> =>
    (await import('./pictures.js')).drawPictures(...args),
  fitMasks: async (...args: Parameters<typeof fitMasks>): ReturnType<typeof fitMasks> =>
    (await import('../../masks/pixels/fit.js')).fitMasks(...args),
  makeThumbnail: async (...args: Parameters<typeof makeThumbnail>): ReturnType<typeof makeThumbnail> =>
    (await import('../../pairing/thumbnail.js')).makeThumbnail(...args),
};

export type Tasks = typeof TASKS;
