import { TASKS } from '../checks/pixels/tasks.js';
import { serve } from '../runtime/threads.js';

serve(TASKS);
