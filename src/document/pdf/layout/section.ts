import { boxOf, encloses, grow, overlaps, type Size } from '../../../model/box.js';
import { boxesOnPage, parseBoxes } from '../../../model/ignored-boxes.js';
import { boundsOfPoints, type Matrix, transform, transformBox } from '../../../model/matrix.js';
import { type Item, item, quoted, unreadable } from '../../snapshot/item.js';
import { measure, measures, STEP, shortHash } from '../../snapshot/measures.js';
import { ListReader } from '../list/pages.js';
import type { RoleFinder } from '../list/recorder.js';
import { croppedPage } from '../objects/cropped-copy.js';
import { type Objects, PdfStream } from '../objects/objects.js';
import { displayMatrix, type PdfPage, shownBox, userUnitOf } from '../objects/pages.js';
import type { Claims } from '../structure/content.js';
import type { SnapshotOptions } from '../structure/sections.js';
import type { Source } from '../structure/source.js';
import { walkTags } from '../structure/tags.js';
import { listItems, placeOf } from './items.js';
import type { View } from './sight.js';

/** The `layout` section: each page, with a line for all that it draws. */
export function readLayout(source: Source, options: SnapshotOptions, claims = claimsOf(source)): Item[] {
  const { document, tree } = source;
  const { objects } = document;
  let current: PdfPage | undefined;
  const lists = new ListReader(
    document,
    roleFinder(objects, claims, () => current),
  );
  source.checkRoots();
  if (!tree.complete) source.fault('a page is missing');
  return tree.pages.map((whole, index) => {
    const page = croppedPage(objects, whole, options.box);
    const display = displayMatrix(page, userUnitOf(objects, page));
    const size = transformBox(shownBox(page), display);
    const view = viewOf(size, options, index + 1, tree.pages.length);
    const line = item('page', String(index + 1), { width: measure(size.width), height: measure(size.height) });
    const where = { page: index + 1 };
    line.children = source.part(() => {
      current = page;
      const { list, damage } = lists.read(page);
      if (list.setting !== 'null') line.attributes.set('blending', shortHash(list.setting));
      const gaps = list.gaps.toSorted().join('; ');
      return [
        ...listItems(list.items, view),
        ...listLinks(objects, page, display, view),
        ...list.fields.flatMap(({ name, box }) =>
          view.leavesOut(box) ? [] : item('field', quoted(name), placeOf(box)),
        ),
        ...(gaps ? [item('unlisted', undefined, { why: quoted(gaps), data: shortHash(lists.trace(page)) })] : []),
        ...damage.map((sentence) => unreadable(sentence.replace(/\.$/, ''), where)),
      ];
    }, where);
    return line;
  });
}

/** Damage to the tag tree is told in its own section. */
function claimsOf(source: Source): Claims | undefined {
  let claims: Claims | undefined;
  source.part(() => {
    claims = walkTags(source).claims;
    return [];
  });
  return claims;
}

/** Content is tagged only if an element of the tree claims it. */
function roleFinder(objects: Objects, claims: Claims | undefined, page: () => PdfPage | undefined): RoleFinder {
  return (part) => {
    if (part instanceof PdfStream) return claims?.objects.has(part) ? 'tagged' : undefined;
    if (part.tag === 'Artifact') return 'artifact';
    const { form } = part.scope;
    const holder = form && (claims?.marked.has(form) || form.dict.has('StructParents')) ? form : page()?.dict;
    const id = objects.number(part.properties, 'MCID');
    return holder && id !== undefined && claims?.marked.get(holder)?.has(id) ? 'tagged' : undefined;
  };
}

function viewOf(size: Size, options: SnapshotOptions, number: number, count: number): View {
  const page = boxOf(size);
  const [ignored = [], only = []] = [options.ignore, options.only].map((given) =>
    boxesOnPage(parseBoxes(given), number, count).map(({ box }) => box),
  );
  const chosen = options.only.length > 0 ? only : options.box === 'crop' ? undefined : [page];
  return {
    page,
    leavesOut: (box) =>
      ignored.some((area) => encloses(grow(area, STEP), box)) || chosen?.some((area) => overlaps(area, box)) === false,
    isWhole: ignored.length === 0 && !chosen,
  };
}

function listLinks(objects: Objects, page: PdfPage, display: Matrix, view: View): Item[] {
  return objects.list(page.dict, 'Annots').flatMap((link) => {
    if (objects.name(link, 'Subtype') !== 'Link') return [];
    const box = transformBox(boundsOfPoints([objects.numbers(link, 'Rect') ?? []]), display);
    const corners = transform(objects.numbers(link, 'QuadPoints') ?? [], display);
    const quads = measures(corners.map((value, at) => value - (at % 2 ? box.y : box.x))) || undefined;
    return view.leavesOut(box) ? [] : item('link', undefined, { ...placeOf(box), quads });
  });
}
