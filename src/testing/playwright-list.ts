// A reporter for "playwright test --list", through which the prune command learns which tests there are.
import { writeFileSync } from 'node:fs';
import type { FullConfig, Reporter, Suite } from '@playwright/test/reporter';
import type { Census } from './stale.js';

export interface Listing {
  censuses: Census[];
  /** The projects whose config hides tests from the list. */
  filtered: string[];
}

export default class implements Reporter {
  onBegin(_: FullConfig, root: Suite): void {
    const listing: Listing = {
      censuses: root.suites.filter((project) => !isFiltered(project)).flatMap(censusesOf),
      filtered: root.suites.filter(isFiltered).map(({ title }) => title),
    };
    writeFileSync(String(process.env.PDF_COMPARE_LISTING), JSON.stringify(listing));
  }

  onError({ message }: { message?: string }): void {
    process.stderr.write(`${message}\n`);
  }
}

function isFiltered(project: Suite): boolean {
  const { grep, grepInvert } = project.project() ?? {};
  return String(grep) !== '/.*/' || Boolean(grepInvert);
}

function censusesOf(project: Suite): Census[] {
  // A test's snapshots lie beside the file that declares it, which may not be the one that runs it.
  const titles = new Map(project.suites.map(({ location }) => [String(location?.file), [] as string[]]));
  for (const test of project.allTests()) titles.get(test.location.file)?.push(test.titlePath().slice(3).join(' '));
  return [...titles].map(([file, open]) => ({ file, used: [], open, project: project.title }));
}
