// Cuts pages out of real files and writes edited copies of them, both with qpdf (11 or later).
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

const run = (command, args) => execFileSync(command, args, { stdio: 'pipe', maxBuffer: 2 ** 28, timeout: 60_000 });
const qpdf = (...args) => run('qpdf', ['--warning-exit-0', ...args]);
const WRITING = ['--static-id', '--decode-level=none', '--object-streams=disable'];

/** The page count, and the producer's name without its version. */
export function describeFile(path) {
  const info = run('pdfinfo', [path]).toString();
  return {
    pages: Number(info.match(/^Pages: +(\d+)/m)[1]),
    writer: info.match(/^Producer: +([A-Za-z][A-Za-z .]*)/m)?.[1].trim() ?? 'unknown',
  };
}

/** Writes one page to `path`, with its content in a single stream, and reads that. */
export function cutPage(source, number, path) {
  qpdf(source, '--decrypt', '--pages', '.', `${number}`, '--', '--coalesce-contents', ...WRITING, path);
  const {
    pages: [{ object, contents }],
    qpdf: [header, objects],
  } = JSON.parse(qpdf(path, '--json=2', '--json-key=pages', '--json-key=qpdf'));
  if (contents.length === 0) throw new Error(`page ${number} has no content`);
  const resolve = (value) => {
    const found = typeof value === 'string' && objects[`obj:${value}`];
    return found ? (found.stream?.dict ?? found.value) : value;
  };
  const forms = Object.keys(objects)
    .map((key) => key.replace('obj:', ''))
    .filter((id) => resolve(id)?.['/Subtype'] === '/Form');
  const wanted = [contents[0], ...forms].map((id) => `--json-object=${id}`);
  const decoded = JSON.parse(qpdf(path, '--json=2', '--json-key=qpdf', '--json-stream-data=inline', ...wanted)).qpdf[1];
  const readStream = (id, resources) => {
    const { dict, data } = decoded[`obj:${id}`].stream;
    return { id, dict, resources, content: Buffer.from(data, 'base64').toString('latin1') };
  };
  const entries = resolve(object);
  const page = {
    path,
    header,
    object,
    resolve,
    unit: resolve(entries['/UserUnit']) ?? 1,
    box: resolve(entries['/MediaBox']).map(resolve),
    features: featuresOf(JSON.stringify(objects)),
    stream: readStream(contents[0], resolve(entries['/Resources']) ?? {}),
    resources: (stream, category) => resolve(stream.resources[category]) ?? {},
    form(parent, name) {
      const id = page.resources(parent, '/XObject')[name];
      if (!forms.includes(id)) return undefined;
      const { '/Resources': resources, '/Matrix': matrix } = resolve(id);
      return { ...readStream(id, resolve(resources) ?? parent.resources), matrix: resolve(matrix)?.map(resolve) };
    },
  };
  return page;
}

/** Writes the page with `start` to `end` of one stream replaced by `text`, and any `resource` added as /Edited. */
export function writeEdit(page, { stream, start, end, text, resource }, path) {
  const content = `${stream.content.slice(0, start)} ${text} ${stream.content.slice(end)}`;
  const resources = { ...stream.resources };
  for (const [category, value] of Object.entries(resource ?? {})) {
    resources[category] = { ...page.resources(stream, category), '/Edited': value };
  }
  const added = resource && { '/Resources': resources };
  const inForm = stream !== page.stream;
  const objects = {
    [`obj:${stream.id}`]: {
      stream: {
        dict: { ...stream.dict, ...(inForm && added) },
        data: Buffer.from(content, 'latin1').toString('base64'),
      },
    },
    ...(added && !inForm && { [`obj:${page.object}`]: { value: { ...page.resolve(page.object), ...added } } }),
  };
  const update = `${path}.json`;
  writeFileSync(update, JSON.stringify({ qpdf: [page.header, objects] }));
  try {
    qpdf(page.path, `--update-from-json=${update}`, ...WRITING, path);
  } finally {
    rmSync(update);
  }
}

const FEATURES = {
  shading: /"\/ShadingType"/,
  pattern: /"\/PatternType":1/,
  'soft mask': /"\/(Luminosity|Alpha)"/,
  'blend mode': /"\/BM":"\/(?!Normal|Compatible)/,
  image: /"\/Subtype":"\/Image"/,
};

function featuresOf(json) {
  return Object.keys(FEATURES).filter((name) => FEATURES[name].test(json));
}
