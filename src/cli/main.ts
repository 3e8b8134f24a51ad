#!/usr/bin/env node
import './head-start.js';

import { runCommand } from './command.js';
import { COMMANDS } from './commands.js';
import * as compare from './compare.js';
import { runToExit } from './exit.js';

const args = process.argv.slice(2);

void runToExit(async (signal) => {
  const named = COMMANDS.find(({ name }) => name === args[0]);
  if (!named) return runCommand(compare, args, signal);
  return runCommand(await named.load(), args.slice(1), signal, named);
});
