import { type Command, Option } from 'commander';
import { type Configuration, configure } from '../config/configure.js';
import { CompareError } from '../model/errors.js';
import { plainValue } from '../model/given.js';
import { flagOf, OPTIONS, type OptionName, type OptionSpec, STDOUT, type ValuesOf } from '../model/options.js';
import { quote } from '../model/printable.js';
import { checkValue } from '../model/settings.js';
import { REPORTS } from '../report/formats.js';
import { printToStderr } from './output.js';

const ALL_OPTIONS = Object.keys(OPTIONS) as OptionName[];

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Gives a command the flags of the shared options. */
export function addOptions(command: Command, names: readonly OptionName[] = ALL_OPTIONS): Command {
  return addFlags(command, Object.fromEntries(names.map((name) => [name, OPTIONS[name]])));
}

/** Gives a command flags of its own, declared as the shared ones are. */
export function addFlags(command: Command, specs: Record<string, OptionSpec>): Command {
  for (const [name, spec] of Object.entries(specs)) {
    const option = new Option(flagSyntax(name, spec), flagHelp(spec)).helpGroup(`${spec.group}:`);
    if (spec.type === 'texts') option.argParser((text, earlier: string[] = []) => [...earlier, text]);
    command.addOption(option);
    if (spec.type === 'flag') command.addOption(new Option(flagOf(name).replace('--', '--no-')).hideHelp());
  }
  return command;
}

/** The shared options that were given, joined with the config file, the environment and the defaults. */
export async function readOptions(command: Command): Promise<Configuration> {
  const configuration = await configure(readFlags(command, OPTIONS));
  if (REPORTS.some((name) => configuration.settings[name] === STDOUT)) printToStderr();
  return configuration;
}

/** The values of those flags in `specs` that were given. Checking them after parsing keeps every report path known. */
export function readFlags<Table extends Record<string, OptionSpec>>(command: Command, specs: Table): ValuesOf<Table> {
  const values: Record<string, unknown> = {};
  for (const [name, spec] of Object.entries<OptionSpec>(specs)) {
    const given: unknown = command.getOptionValue(name);
    if (given === undefined) continue;
    values[name] = plainValue(name, typeof given === 'string' ? convert(flagOf(name), spec, given) : given);
    checkValue(flagOf(name), spec, values[name]);
  }
  return values as ValuesOf<Table>;
}

export function flagSyntax(name: string, spec: OptionSpec): string {
  return spec.type === 'flag' ? flagOf(name) : `${flagOf(name)} <${spec.value}>`;
}

export function flagHelp(spec: OptionSpec): string {
  const fallback = 'default' in spec && spec.type !== 'flag' ? String(spec.default) : '';
  const remarks = [
    'choices' in spec && `; ${spec.type === 'choice' ? 'one' : 'any'} of ${spec.choices.join(', ')}`,
    spec.env && `; or set ${spec.env}`,
    fallback && ` (default: ${fallback})`,
  ];
  return spec.help + remarks.filter(Boolean).join('');
}

function convert(flag: string, spec: OptionSpec, text: string): unknown {
  if (spec.type !== 'secret' && text.startsWith('--')) {
    throw new CompareError('bad-option', `${flag} needs a value, but ${quote(text.replace(/=.*/s, ''))} follows it.`);
  }
  if (spec.type === 'choices') return text.split(',').map((item) => item.trim());
  return (spec.type === 'integer' || spec.type === 'number') && DECIMAL.test(text) ? Number(text) : text;
}
