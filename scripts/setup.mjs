// Sets up what an npm script needs, on a machine that may have none of it: setup.mjs packages|dist|tests.
import { ensureNodePackages } from './setup/node-packages.mjs';
import { ensureBuilt } from './setup/ready.mjs';
import { ensureSystemPackages, TO_TEST } from './setup/system-packages.mjs';

const goal = process.argv[2];

if (goal === 'tests' && !ensureSystemPackages(TO_TEST)) process.exit(2);
if (goal === 'packages') ensureNodePackages();
else ensureBuilt();
