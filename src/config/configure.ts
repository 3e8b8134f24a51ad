import { flagOf, OPTIONS, type OptionValues } from '../model/options.js';
import { checkValue, resolveSettings, type Settings } from '../model/settings.js';

/** The options of one run. Flags win over the environment, then a config file's overrides, then the rest of it. */
export interface Configuration {
  /** As the caller gave them. */
  given?: OptionValues;
  /** What holds for the run as a whole, and for a file that no override matches. */
  settings: Settings;
  /** The settings for a file, given its path below a suite's folder. An override needs to match only one name. */
  settingsFor(...names: string[]): Settings;
}

/** Validates options and reads the config file that they name. `label` spells an option as the caller does. */
export async function configure(given: OptionValues, label: (name: string) => string = flagOf): Promise<Configuration> {
  if (given.config === undefined) {
    const settings = resolveSettings(given, label);
    return { given, settings, settingsFor: () => settings };
  }
  checkValue(label('config'), OPTIONS.config, given.config);
  const { readConfig } = await import('./read.js');
  const { options, overrides } = await readConfig(given.config);
  const winning = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const settingsFor = (...names: string[]): Settings => {
    const matching = overrides.filter((override) => names.some(override.matches));
    const stored: OptionValues = Object.assign({}, options, ...matching.map((override) => override.options));
    return resolveSettings({ ...withoutOutrankedPasswords(stored, given), ...winning }, label);
  };
  return { given, settings: settingsFor(), settingsFor };
}

/** A password for both files outranks a stored one for either side. */
function withoutOutrankedPasswords(stored: OptionValues, given: OptionValues): OptionValues {
  const kept = { ...stored };
  const both = given.password ?? process.env[OPTIONS.password.env];
  for (const name of ['password', 'originalPassword', 'candidatePassword'] as const) {
    if (both || process.env[OPTIONS[name].env]) delete kept[name];
  }
  return kept;
}
