import type { OtherForms } from '../model/given.js';
import { LENGTH } from '../model/length.js';
import { OPTIONS, type OptionName, type OptionSpec } from '../model/options.js';
import { CONFIG_VERSION, PER_FILE_OPTIONS, STORED_OPTIONS } from './format.js';

type Schema = Record<string, unknown>;

const GLOB = { type: 'string', pattern: '[^!]' };
const PAGE = {
  anyOf: [
    { type: 'integer', minimum: 1 },
    { type: 'string', minLength: 1 },
  ],
};
const PAGES = { anyOf: [...PAGE.anyOf, { type: 'array', items: PAGE, minItems: 1 }] };
const EDGES = ['x', 'y', 'width', 'height'];
const BOX = {
  type: 'object',
  required: EDGES,
  properties: { page: PAGE, ...Object.fromEntries(EDGES.map((key) => [key, { type: 'number' }])) },
};
const FINDING = { type: 'object', required: ['box'], properties: { page: PAGE, box: BOX } };
const BOXES = { type: 'array', items: { anyOf: [{ type: 'string' }, BOX, FINDING] } };

/** JSON has no regular expressions. */
const OTHER_FORMS: Partial<Record<OptionName, Schema>> = {
  tolerance: { anyOf: [valueSchema(OPTIONS.tolerance), { type: 'string', pattern: LENGTH.source }] },
  pages: PAGES,
  candidatePages: PAGES,
  ignore: BOXES,
  only: BOXES,
} satisfies Record<Exclude<keyof OtherForms, 'ignoreText'>, Schema>;

/** The JSON Schema of a config file, as shipped in schemas/config.schema.json. */
export function configSchema(): Schema {
  const files = {
    description: 'globs that match the end of a path; one that starts with ! excludes',
    anyOf: [GLOB, { type: 'array', items: GLOB, minItems: 1 }],
  };
  const shared = Object.fromEntries(PER_FILE_OPTIONS.map((name) => [name, { $ref: `#/properties/${name}` }]));
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'pdf-perceptual-compare config file',
    type: 'object',
    additionalProperties: false,
    properties: {
      $schema: { type: 'string' },
      version: { description: 'the version of this format', const: CONFIG_VERSION },
      ...Object.fromEntries(STORED_OPTIONS.map((name) => [name, optionSchema(name)])),
      overrides: {
        description: 'options for some files only; later entries win',
        type: 'array',
        items: { type: 'object', additionalProperties: false, required: ['files'], properties: { files, ...shared } },
      },
    },
  };
}

function optionSchema(name: OptionName): Schema {
  const spec: OptionSpec = OPTIONS[name];
  return {
    description: spec.help,
    ...(OTHER_FORMS[name] ?? valueSchema(spec)),
    ...('default' in spec && { default: spec.default }),
  };
}

function valueSchema(spec: OptionSpec): Schema {
  switch (spec.type) {
    case 'integer':
    case 'number':
      return { type: spec.type, minimum: spec.min, maximum: spec.max };
    case 'choice':
      return { enum: spec.choices };
    case 'choices':
      return { type: 'array', items: { enum: spec.choices }, minItems: 1 };
    case 'flag':
      return { type: 'boolean' };
    case 'texts':
      return { type: 'array', items: { type: 'string' } };
    case 'secret':
      return { type: 'string' };
    default:
      return { type: 'string', minLength: 1 };
  }
}
