// Environment that makes pdftoppm quicker on Linux. None of it changes a pixel.
import { existsSync } from 'node:fs';

/** A frame in huge pages takes a few page faults instead of thousands. Other C libraries ignore these. */
const MALLOC = { hugetlb: 1, top_pad: 2 ** 24, mmap_threshold: 2 ** 25 };

/**
 * pdftoppm writes 4 KB at a time, which adds a third to drawing a page. The library behind coreutils' `stdbuf` widens
 * that buffer. It is loaded directly, so that the process that a timeout kills is Poppler itself.
 */
const STDBUF = { library: '/usr/libexec/coreutils/libstdbuf.so', bytes: 2 ** 18 };

/** What the user has set stays in force. */
export function tunedEnvironment(): Record<string, string> {
  const { GLIBC_TUNABLES = [], LD_PRELOAD = [] } = process.env;
  const tunables = Object.entries(MALLOC).map(([name, value]) => `glibc.malloc.${name}=${value}`);
  return {
    GLIBC_TUNABLES: tunables.concat(GLIBC_TUNABLES).join(':'),
    ...(existsSync(STDBUF.library) && {
      LD_PRELOAD: [LD_PRELOAD, STDBUF.library].flat().join(':'),
      _STDBUF_O: String(STDBUF.bytes),
    }),
  };
}
