import type { Objects, PdfDict, PdfValue } from './objects.js';

export interface Layers {
  /** Whether each layer that the catalog lists is shown when the file is opened. */
  shown: Map<PdfValue, boolean>;
  /** False if a list holds something other than listed layers: Poppler stops reading it there. */
  regular: boolean;
}

/** The optional content groups, or undefined if the file has none. A layer is known by its object, not its name. */
export function readLayers(objects: Objects, catalog: PdfDict): Layers | undefined {
  const properties = objects.dict(catalog, 'OCProperties');
  if (!properties) return undefined;
  const defaults = objects.dict(properties, 'D');
  const listed = objects.array(properties, 'OCGs');
  const layers: Layers = { shown: new Map(), regular: defaults !== undefined && listed !== undefined };
  for (const stored of listed ?? []) {
    const layer = objects.resolve(stored);
    layers.regular &&= layer instanceof Map && layer !== stored;
    layers.shown.set(layer, objects.name(defaults, 'BaseState') !== 'OFF');
  }
  for (const state of ['ON', 'OFF']) {
    for (const stored of objects.array(defaults, state) ?? []) {
      const layer = objects.resolve(stored);
      if (layers.shown.has(layer)) layers.shown.set(layer, state === 'ON');
      else layers.regular = false;
    }
  }
  return layers;
}
