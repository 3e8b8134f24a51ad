import '../checks/pixels/probe.js';
import '../checks/pixels/measure.js';
import '../checks/pixels/second-look/slice.js';
import '../masks/pixels/fit.js';
import '../pairing/thumbnail.js';
import './pictures.js';
import { TASKS } from '../raster/offload.js';
import { serve } from '../runtime/threads.js';

serve(TASKS);
