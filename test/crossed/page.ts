// Puts one item on one backdrop.
import { stream } from '../support/pdf.js';
import { BACKDROPS, PAGE } from './backdrops.js';
import { ITEMS, USUAL } from './items.js';

/** A bar across every item, for it to be painted over or under, and to blend with. */
const BAR = '0.2 0.5 0.9 rg 56 26 14 48 re f';
const STAMP_FONT = '/Font << /F4 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >> >>';

/** A page for `toPdf` and the rewrites. `changed` replaces usual values, and may be a function of the backdrop. */
export function crossedPage({ item, backdrop, place }, changed = {}) {
  const ground = BACKDROPS[backdrop];
  const values = { ...USUAL, ink: ground.ink, ...(typeof changed === 'function' ? changed(ground) : changed) };
  const origin = [place[0] + values.right, place[1] + values.up].map((at) => at.toFixed(3));
  const objects = [];
  const add = (object) => `${objects.push(object) + 2} 0 R`;
  const names = {};
  const use = (category, object) => {
    const name = `/R${objects.length}`;
    names[category] = `${names[category] ?? ''} ${name} ${add(object)}`;
    return name;
  };
  const resources = (categories) => categories.map((category) => `/${category} << ${names[category]} >>`).join(' ');

  const behind = `q ${ground.draw(use)} Q\n`;
  const state = use('ExtGState', `<< /ca ${values.opacity} /CA ${values.opacity} /BM /${values.blend} >>`);
  const drawn = `q ${state} gs 1 0 0 1 ${origin.join(' ')} cm ${ITEMS[item].draw({ ...values, origin }, use)} Q\n`;
  const layers = [`q ${BAR} Q\n`, ...(values.present ? [drawn] : [])];
  if (values.underBar) layers.reverse();

  const page = { size: PAGE, objects, resources: resources(Object.keys(names)) };
  if (!ITEMS[item].isAnnotation) return { ...page, content: behind + layers.join('') };
  const stamps = layers.map((layer) => {
    const box = '[30 20 135 80]';
    const look = add(
      stream(layer, `/Subtype /Form /BBox ${box} /Resources << ${STAMP_FONT} ${resources(['ExtGState'])} >>`),
    );
    return add(`<< /Type /Annot /Subtype /Stamp /F 4 /Rect ${box} /AP << /N ${look} >> >>`);
  });
  return { ...page, content: behind, entries: `/Annots [${stamps.join(' ')}]` };
}
