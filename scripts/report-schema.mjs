// Writes schemas/report.schema.json from src/report/schema.ts. A test fails when the file is out of date.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { importSource } from './import-source.mjs';

const TARGET = 'schemas/report.schema.json';

const { reportJsonSchema } = await importSource('src/report/json-schema.ts');
writeFileSync(TARGET, JSON.stringify(reportJsonSchema()));
execFileSync('node_modules/.bin/biome', ['format', '--write', TARGET], { stdio: 'inherit' });
