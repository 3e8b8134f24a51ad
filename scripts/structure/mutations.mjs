// Mutations of any PDF, made on qpdf's JSON so that they owe nothing to the reader under test.

const set = (key, value) => (dict) => {
  dict[key] = value;
};
const drop = (key) => set(key, null);

/** Each has the dictionaries that it can be applied to, the edit, and the changes that it may be reported as. */
export function mutationsOf(objects) {
  const { resolve, list, catalog, info, pages, elements, annotations } = survey(objects);
  const having = (dicts, key) =>
    dicts.filter((dict) => ![undefined, 'u:', 'b:feff', false].includes(resolve(dict?.[key])));
  const childrenOf = (element) => list(element['/K']);
  const holdsContent = (element) => childrenOf(element).some((kid) => typeof kid === 'number');
  const parents = elements.filter(
    (element) =>
      new Set(
        childrenOf(element)
          .filter((kid) => kid?.['/S'])
          .map((kid) => kid['/S']),
      ).size > 1,
  );
  const attributes = elements.flatMap((element) => list(element['/A']));
  const fonts = pages.flatMap((page) =>
    Object.values(resolve(resolve(page['/Resources'])?.['/Font']) ?? {}).map(resolve),
  );
  const fields = list(resolve(catalog['/AcroForm'])?.['/Fields']);
  const notes = annotations.filter((annotation) => !['/Widget', '/Popup'].includes(annotation['/Subtype']));
  const reverse = (element) => set('/K', resolve(element['/K']).toReversed())(element);
  const mutation = (name, targets, edit, ...found) => ({ name, targets, edit, found });
  return [
    mutation('change the language', having([catalog], '/Lang'), set('/Lang', 'u:tlh'), 'document changed, flagged'),
    mutation('drop the language', having([catalog], '/Lang'), drop('/Lang'), 'document removed, flagged'),
    mutation('drop the title', having([info], '/Title'), drop('/Title'), 'document removed, flagged'),
    mutation('unmark as tagged', having([catalog], '/MarkInfo'), drop('/MarkInfo'), 'document removed, flagged'),
    mutation(
      'drop the tag tree',
      having([catalog], '/StructTreeRoot'),
      drop('/StructTreeRoot'),
      'document removed, flagged',
    ),
    mutation(
      'add a script',
      [catalog],
      set('/AA', { ...resolve(catalog['/AA']), '/WC': { '/S': '/JavaScript', '/JS': 'u:x' } }),
      'scripts added',
    ),
    mutation('rotate a page', pages, (page) => set('/Rotate', (page['/Rotate'] ?? 0) + 90)(page), 'pages changed'),
    mutation(
      'retitle a bookmark',
      list(resolve(catalog['/Outlines'])?.['/First']),
      set('/Title', 'u:Mutant'),
      'bookmarks changed',
    ),
    mutation('retype a tag', elements, set('/S', '/Mutant'), 'tags changed, flagged'),
    mutation('reverse the reading order', parents, reverse, 'tags moved, flagged'),
    // The content that a tag claims may not exist.
    mutation('untag content', elements.filter(holdsContent), drop('/K'), 'tags removed, flagged', 'tags changed'),
    mutation('change alt text', having(elements, '/Alt'), set('/Alt', 'u:Mutant'), 'tags changed'),
    mutation('drop alt text', having(elements, '/Alt'), drop('/Alt'), 'tags changed, flagged'),
    mutation('change actual text', elements, set('/ActualText', 'u:Mutant'), 'tags changed'),
    mutation("drop a tag's language", having(elements, '/Lang'), drop('/Lang'), 'tags changed, flagged'),
    mutation('drop a scope', having(attributes, '/Scope'), drop('/Scope'), 'tags changed, flagged'),
    mutation(
      'drop all Unicode maps',
      having(fonts, '/ToUnicode').slice(0, 1),
      () => fonts.forEach(drop('/ToUnicode')),
      'fonts changed, flagged',
    ),
    mutation(
      'redirect a link',
      having(
        notes.map((note) => resolve(note['/A'])),
        '/URI',
      ),
      set('/URI', 'u:https://example.org/mutant'),
      'annotations changed',
    ),
    mutation('reword an annotation', notes, set('/Contents', 'u:Mutant'), 'annotations changed'),
    mutation(
      "change a field's value",
      fields.filter((field) => field['/FT'] !== '/Sig'),
      set('/V', 'u:Mutant'),
      'fields changed',
    ),
    mutation("drop a field's accessible name", having(fields, '/TU'), drop('/TU'), 'fields changed, flagged'),
  ];
}

/** The dictionaries that the document really uses. */
function survey(objects) {
  const resolve = (value) => {
    if (typeof value !== 'string' || !/^\d+ \d+ R$/.test(value)) return value;
    const object = objects[`obj:${value}`];
    return object?.stream?.dict ?? object?.value;
  };
  const list = (value) =>
    [resolve(value) ?? []]
      .flat()
      .map(resolve)
      .filter((entry) => entry !== undefined && entry !== null);
  const below = (root, key) => {
    const found = new Set([root ?? {}]);
    for (const node of found) for (const kid of list(node[key])) found.add(kid);
    return [...found];
  };
  const catalog = resolve(objects.trailer.value['/Root']);
  const pages = below(resolve(catalog['/Pages']), '/Kids').filter((node) => !node['/Kids']);
  return {
    resolve,
    list,
    catalog,
    info: resolve(objects.trailer.value['/Info']),
    pages,
    elements: below(resolve(catalog['/StructTreeRoot']), '/K').filter((node) => node['/S']),
    annotations: pages.flatMap((page) => list(page['/Annots'])),
  };
}
