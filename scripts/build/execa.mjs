// Two things that execa does on loading cost every run milliseconds, and serve none of our calls.
import { readFileSync } from 'node:fs';

export const leanExeca = {
  name: 'lean-execa',
  setup(bundle) {
    bundle.onLoad({ filter: /node_modules\/execa\/.*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8')
        // The bundle would copy every property of `process` for each such import. The global is the same object.
        .replace("import process from 'node:process';", '')
        // It opens our stdin only to recognise it among a child's streams, where we never put it.
        .replace('STANDARD_STREAMS = [process.stdin,', 'STANDARD_STREAMS = [{},'),
    }));
  },
};
