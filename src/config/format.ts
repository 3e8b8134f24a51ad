import { OPTIONS, type OptionName } from '../model/options.js';

export const CONFIG_VERSION = 1;

/** The options that a config file may set. */
export const STORED_OPTIONS = (Object.keys(OPTIONS) as OptionName[]).filter((name) => name !== 'config');

/** The options that an override may set: those that do not concern the run as a whole. */
export const PER_FILE_OPTIONS = STORED_OPTIONS.filter(
  (name) => !['Reports', 'Many files'].includes(OPTIONS[name].group) && name !== 'jobs' && name !== 'shard',
);
