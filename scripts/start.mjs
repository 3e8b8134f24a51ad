// "npm start": sets up what is missing, then runs the command on the arguments, or on an example if there are none.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt } from './setup/ready.mjs';
import { ROOT } from './setup/run.mjs';
import { ensureSystemPackages, TO_RUN } from './setup/system-packages.mjs';

const CLI = join(ROOT, 'dist/lib/cli.js');

// Whatever is still missing, the command itself reports when a document needs it.
ensureSystemPackages(TO_RUN);
ensureBuilt();

if (process.argv.length > 2) {
  process.chdir(process.env.INIT_CWD ?? '.');
  await import(pathToFileURL(CLI));
} else {
  await showExample();
}

async function showExample() {
  const { writeExample } = await import('./example.mjs');
  process.chdir(ROOT);
  const args = [...(await writeExample('example')), '--html', 'example/review.html'];
  console.log(
    `An example: two invoices whose totals differ by one digit.\n\n$ pdf-perceptual-compare ${args.join(' ')}`,
  );
  const { status } = spawnSync(process.execPath, [CLI, ...args], { stdio: 'inherit' });
  // The example has gone well when it finds the difference.
  if (status !== 1) process.exit(2);
  console.log(`\nOpen ${join(ROOT, 'example/review.html')} to see the change.`);
  console.log('Compare your own files with: npm start -- original.pdf candidate.pdf');
}
