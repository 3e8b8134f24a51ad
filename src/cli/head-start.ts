// A reader's thread takes as long to start as the rest of the command does to load, so the two go side by side.
import { holdReaderThread } from '../document/pdf/reader-threads.js';

if (process.argv.some((argument) => /\.pdf$/i.test(argument))) holdReaderThread().release();
