// Writes schemas/report.schema.json from src/report/schema.ts. A test fails when the file is out of date.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const TARGET = 'schemas/report.schema.json';

const { outputFiles } = await build({
  entryPoints: ['src/report/json-schema.ts'],
  bundle: true,
  write: false,
  format: 'esm',
});
const { reportJsonSchema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
writeFileSync(TARGET, JSON.stringify(reportJsonSchema()));
execFileSync('node_modules/.bin/biome', ['format', '--write', TARGET], { stdio: 'inherit' });
