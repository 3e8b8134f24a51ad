import type { ViewReport } from '../html/view.js';
import { App } from './app.js';

const report: ViewReport = JSON.parse(document.getElementById('report')?.textContent ?? '');
const app = new App(report);
document.body.prepend(app.root);
app.start();
