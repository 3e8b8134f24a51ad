// Preloaded into the command. If the run finds a difference, the code that it compiled goes to the file in CODE_CACHE.
const { writeFileSync } = require('node:fs');
const vm = require('node:vm');

const { Script } = vm;

vm.Script = class extends Script {
  constructor(source, { filename }) {
    super(source, { filename });
    vm.Script = Script;
    process.on('exit', (status) => status === 1 && writeFileSync(process.env.CODE_CACHE, this.createCachedData()));
  }
};
