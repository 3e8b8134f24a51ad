import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';

/** What one job holds at its peak, during a second look: a Poppler process or a thread with its frames. */
const BYTES_PER_JOB = 256 * 2 ** 20;

let memory: number | undefined;

/** The machine's memory, or the container's limit where that is lower. */
export function usableMemory(): number {
  memory ??= Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return memory;
}

export function usableJobs(): number {
  return Math.max(1, Math.min(availableParallelism(), cpuQuota(), Math.floor(usableMemory() / BYTES_PER_JOB)));
}

/** Node 20 counts the host's CPUs even in a container that may use only a share of them. */
export function cpuQuota(root = '/sys/fs/cgroup'): number {
  const read = (name: string): string => {
    try {
      return readFileSync(`${root}/${name}`, 'utf8');
    } catch {
      return '';
    }
  };
  const text = read('cpu.max') || `${read('cpu/cpu.cfs_quota_us')} ${read('cpu/cpu.cfs_period_us')}`;
  const [quota = 0, period = 0] = text.trim().split(/\s+/).map(Number);
  return quota > 0 && period > 0 ? Math.ceil(quota / period) : Infinity;
}
