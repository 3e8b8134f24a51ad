export { takeSnapshot } from '../../document/pdf/structure/take.js';
export { compareSnapshots, type StructureResult } from './compare.js';
