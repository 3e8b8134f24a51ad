import { serve } from '../runtime/threads.js';
import { matchSnapshot } from './snapshot.js';
import { sweep } from './stale.js';

const calls = { matchSnapshot, sweep };

export type MatcherCalls = typeof calls;

serve(calls);
