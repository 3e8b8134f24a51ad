import { serve } from '../runtime/threads.js';
import { TASKS } from './tasks.js';

serve(TASKS);
