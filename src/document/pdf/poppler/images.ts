import type { Workspace } from '../../../runtime/workspace.js';
import { runPoppler } from './run.js';

/** The area, in square inches, of the largest image that a page shows; 0 if it has none, or Poppler failed. */
export async function largestImage(
  path: string,
  page: number,
  timeoutSeconds: number,
  workspace: Workspace,
): Promise<number> {
  const { stdout } = await workspace.slot(() =>
    runPoppler('pdfimages', ['-list', '-f', page, '-l', page, path], { signal: workspace.signal, timeoutSeconds }),
  );
  return stdout.split('\n').reduce((largest, row) => {
    // An inline image has one column fewer, so the resolutions are counted from the right.
    const columns = row.trim().split(/ +/).map(Number);
    const [[width = 0, height = 0], [across = 0, down = 0]] = [columns.slice(3), columns.slice(-4)];
    const area = (width * height) / (across * down);
    return Number.isFinite(area) ? Math.max(largest, area) : largest;
  }, 0);
}
