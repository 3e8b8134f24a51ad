import { readdirSync, readFileSync } from 'node:fs';

const INTERVAL_MS = 25;

/** Samples the resident memory of processes and all their children. The function returned gives the peak in bytes. */
export function watchMemory(pids) {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, sum(pids.map((pid) => residentBytes(pid))));
  }, INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** 0 for a process that has ended, and on systems without /proc. */
function residentBytes(pid, parentCommand) {
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'latin1');
  try {
    const command = read('cmdline');
    // Between fork and exec, a child shows its parent's memory as its own.
    if (command === parentCommand) return 0;
    const own = Number(/VmRSS:\s+(\d+)/.exec(read('status'))?.[1] ?? 0) * 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    return own + sum(children.map((child) => residentBytes(child, command)));
  } catch {
    return 0;
  }
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
