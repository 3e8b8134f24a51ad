import type { ImageItem } from '../../document/display-list.js';
import { boundsOfPoints, transform } from '../../model/matrix.js';
import { everyStep } from '../../model/polylines.js';
import { sameData } from '../../model/same-data.js';
import { isBeyond, type Leeway, type Relation } from './change.js';
import type { ImageMark } from './marks.js';
import { opacityChanges } from './paint.js';
import { relateBoxes } from './relate-boxes.js';

export function relateImages(a: ImageMark, b: ImageMark, leeway: Leeway): Relation {
  const before = a.image;
  const after = b.image;
  const [from, to] = [before, after].map(({ matrix }) => transform([0, 0, 1, 0, 1, 1, 0, 1], matrix)) as [
    number[],
    number[],
  ];
  const { changes, by, moved } = relateBoxes(
    boundsOfPoints([from]),
    boundsOfPoints([to]),
    'image size',
    leeway,
    'image',
  );
  if (
    changes.length === 0 &&
    !everyStep(from, to, (step) => !isBeyond(step, moved ? { drift: leeway.drift, offset: by } : leeway))
  ) {
    changes.push({ kind: 'image', property: 'image orientation', weight: 'unsure' });
  }
  if (before.id !== after.id) {
    const isResampled = !sameData(before.pixels, after.pixels);
    const values = isResampled ? { original: spellPixels(before), candidate: spellPixels(after) } : undefined;
    const property = isResampled ? 'image replaced or resampled,' : 'image replaced';
    changes.push({ kind: 'image', property, values, unit: ' pixels', weight: 'unsure' });
  }
  return { by, moved, changes: a.ink ? changes : [...changes, ...opacityChanges(before.opacity, after.opacity)] };
}

function spellPixels({ pixels }: ImageItem): string {
  return `${pixels.width} × ${pixels.height}`;
}
