import { defineConfig } from 'vitest/config';
import { libpdfForVitest } from './scripts/build/libpdf.mjs';

export default defineConfig({
  plugins: [libpdfForVitest],
  test: { include: ['test/**/*.test.ts'], maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 120_000 },
});
