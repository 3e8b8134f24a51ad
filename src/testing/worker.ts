import { serve } from '../runtime/threads.js';
import { matchSnapshot } from './snapshot.js';

const calls = { matchSnapshot };

export type MatcherCalls = typeof calls;

serve(calls);
