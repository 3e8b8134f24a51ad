import { describe, findInk } from './describe.js';
import { measure } from './measure.js';
import type { drawPictures } from './pictures.js';
import { secondLook } from './second-look.js';

/** The pixel work: files and plain data in, plain data out, so that any thread can do it. */
export const TASKS = {
  measure,
  secondLook,
  describe,
  findInk,
  drawPictures: async (...args: Parameters<typeof drawPictures>): ReturnType<typeof drawPictures> =>
    (await import('./pictures.js')).drawPictures(...args),
};

export type Tasks = typeof TASKS;
