import type { Configuration } from '../../config/configure.js';
import { flagOf, OPTIONS, type OptionName } from '../../model/options.js';

/** These say how much is done, and not what counts as a change. */
const LEFT_OUT: OptionName[] = ['failFast', 'pages', 'shard', 'jobs'];

/** The arguments with which an update sees the changes that a check saw. Passwords are never among them. */
export function argumentsOf({ given = {} }: Configuration, own: Record<string, unknown>): string[] {
  const shared = (Object.keys(OPTIONS) as OptionName[])
    .filter((name) => OPTIONS[name].group !== 'Reports' && OPTIONS[name].type !== 'secret' && !LEFT_OUT.includes(name))
    .map((name): [string, unknown] => {
      const value = given[name];
      return [name, OPTIONS[name].type === 'choices' && Array.isArray(value) ? value.join() : value];
    });
  return [...shared, ...Object.entries(own)].flatMap(([name, value]) => {
    if (typeof value === 'boolean') return flagOf(name).replace('--', value ? '--' : '--no-');
    return [value ?? []].flat().flatMap((each) => [flagOf(name), String(each)]);
  });
}
