import type { CommandEntry } from './command.js';

/** The commands besides the comparison itself. Each is loaded only when it is run. */
export const COMMANDS: CommandEntry[] = [];
