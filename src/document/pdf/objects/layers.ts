import type { Shown } from '../../display-list.js';
import { type Holder, type Objects, type PdfDict, PdfRef, type PdfValue, type Stored, Unreadable } from './objects.js';

export interface Layers {
  /** Where what lies in an optional content group, or in a dictionary of several, is shown. */
  shown(layer: Stored | undefined): Shown;
  /** False if a list holds something other than listed layers: Poppler stops reading it there. */
  regular: boolean;
  isListed(layer: PdfValue): boolean;
}

const MOST_DEPTH = 50;

/** The optional content groups. A layer is known by its object, not its name. */
export function readLayers(objects: Objects, catalog: PdfDict): Layers {
  const properties = objects.dict(catalog, 'OCProperties');
  const defaults = objects.dict(properties, 'D');
  const resolved = (holder: Holder, key: string): PdfValue[] =>
    objects.list(holder, key).map((each) => objects.resolve(each));
  const listed = objects.array(properties, 'OCGs');
  const drawn = new Map(
    resolved(properties, 'OCGs').map((layer) => [layer, objects.name(defaults, 'BaseState') !== 'OFF']),
  );
  let regular =
    !properties ||
    (defaults !== undefined &&
      listed?.every((each) => each instanceof PdfRef && objects.resolve(each) instanceof Map) === true);
  for (const state of ['ON', 'OFF']) {
    for (const layer of resolved(defaults, state)) {
      if (drawn.has(layer)) drawn.set(layer, state === 'ON');
      else regular = false;
    }
  }

  // Viewers switch these by what each layer says of its use. Poppler does not.
  const forEvent = (event: string): Map<PdfValue, boolean> => {
    const states = new Map(drawn);
    for (const rule of objects.list(defaults, 'AS').filter((each) => objects.name(each, 'Event') === event)) {
      for (const layer of resolved(rule, 'OCGs')) {
        const usage = objects.dict(layer, 'Usage');
        const wanted = resolved(rule, 'Category').flatMap(
          (kind) => objects.name(objects.dict(usage, String(kind)), `${kind}State`) ?? [],
        );
        if (wanted.length > 0) states.set(layer, !wanted.includes('OFF'));
      }
    }
    return states;
  };
  const [screen, print] = [forEvent('View'), forEvent('Print')];

  const isOn = (stored: Stored | undefined, states: Map<PdfValue, boolean>, depth = 0): boolean => {
    const value = objects.resolve(stored);
    if (depth > MOST_DEPTH) throw new Unreadable(`its layers are nested over ${MOST_DEPTH} deep`);
    if (Array.isArray(value)) {
      const [operator, terms] = [
        objects.resolve(value[0]),
        value.slice(1).map((term) => isOn(term, states, depth + 1)),
      ];
      return operator === 'Not' ? !terms[0] : operator === 'And' ? !terms.includes(false) : terms.includes(true);
    }
    if (objects.name(value, 'Type') !== 'OCMD') return states.get(value) ?? true;
    if (objects.array(value, 'VE')) return isOn(objects.array(value, 'VE'), states, depth + 1);
    const members = resolved(value, 'OCGs').flatMap((layer) => states.get(layer) ?? []);
    const policy = objects.name(value, 'P') ?? 'AnyOn';
    const meets = (on: boolean): boolean => on === policy.endsWith('On');
    return members.length === 0 || (policy.startsWith('All') ? members.every(meets) : members.some(meets));
  };
  return {
    regular,
    isListed: (layer) => drawn.has(layer),
    shown: (layer) => ({ drawn: isOn(layer, drawn), screen: isOn(layer, screen), print: isOn(layer, print) }),
  };
}

export function whereBoth(a: Shown, b: Shown): Shown {
  return { drawn: a.drawn && b.drawn, screen: a.screen && b.screen, print: a.print && b.print };
}
