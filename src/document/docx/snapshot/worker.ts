import { serve } from '../../../runtime/threads.js';
import { snapshotOf } from './sections.js';

const calls = { snapshot: snapshotOf };

export type DocxCalls = typeof calls;

serve(calls);
