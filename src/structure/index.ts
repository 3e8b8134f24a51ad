export { compareSnapshots, type StructureResult } from './compare.js';
export { takeSnapshot } from './take.js';
