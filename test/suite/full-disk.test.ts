import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { makePdf } from '../support/pdf.js';
import { scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';
import { NEW, OLD } from './support.js';

const CAN_MOUNT = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'disk', '/mnt']).status === 0;
const LARGE = makePdf([`% ${'padding '.repeat(20_000)}\n0 0 9 9 re f`]);

/** Runs a script in which `disk` is a small file system that only it sees, and `fill` leaves so many bytes free. */
function onSmallDisk(script) {
  const prelude = `mkdir disk && mount -t tmpfs -o size=1m disk disk
    fill() { head -c $1 /dev/zero > disk/room; cat /dev/zero > disk/filler 2> /dev/null; rm disk/room; }`;
  const files = { 'old/a.pdf': OLD, 'old/b.pdf': OLD, 'new/a.pdf': NEW, 'new/b.pdf': LARGE };
  return runShell('unshare -Urm bash run.sh', { cwd: scratch({ ...files, 'run.sh': `${prelude}\n${script}` }) });
}

test.runIf(CAN_MOUNT).each([0, 40_000])(
  'with %i bytes free, an update fails and leaves the baseline as it was',
  async (free) => {
    const { stdout, stderr } = await onSmallDisk(`
    pdf-perceptual-compare baseline update old --baseline disk/approved > /dev/null
    cp -r disk/approved before; fill ${free}
    pdf-perceptual-compare baseline update new --baseline disk/approved > /dev/null; echo $?
    diff -r before disk/approved; rm disk/filler
    pdf-perceptual-compare baseline update new --baseline disk/approved > /dev/null; echo $?`);
    expect(stdout).toBe('2\n0');
    expect(stderr).toMatch(/^error: Cannot write "disk\/approved.*": no space left on device; free some space there.$/);
  },
);

test.runIf(CAN_MOUNT).each(['pdf', 'png', 'structure'])(
  'a full temporary folder costs a %s baseline nothing',
  async (store) => {
    const { stdout, stderr } = await onSmallDisk(`
    cp -r old next; cp new/a.pdf next; update="pdf-perceptual-compare baseline update --baseline approved --store ${store}"
    $update old > /dev/null; cp -r approved before; fill 0
    TMPDIR=$PWD/disk $update next >&2; echo $?
    diff -r before approved; ls -A disk`);
    expect(stdout).toBe('2\nfiller');
    expect(stderr).toMatch(/free some space there, or set TMPDIR/);
  },
);

test.runIf(CAN_MOUNT)('a full temporary folder is named', async () => {
  const { exitCode, stderr } = await onSmallDisk(
    'fill 0; TMPDIR=$PWD/disk pdf-perceptual-compare - old/a.pdf < new/a.pdf',
  );
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/disk": no space left on device; .* set TMPDIR.$/)]);
});
