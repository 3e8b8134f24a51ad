// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to Debian's.
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { decode } from 'fast-png';
import { ws as WebSocket } from 'playwright-core/lib/utilsBundle';
import { expect, onTestFinished, test } from 'vitest';
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { PATIENT } from './browser.js';

async function startFirefox(errors) {
  const profile = scratch();
  const firefox = execa('firefox-esr', ['--headless', '--profile', profile, '--remote-debugging-port', '0'], {
    env: { HOME: profile },
    reject: false,
  });
  onTestFinished(async () => {
    firefox.kill();
    await firefox;
  });
  const address = await new Promise((resolve, reject) => {
    firefox.stderr.on('data', (line) => /ws:\S+/.test(line) && resolve(/ws:\S+/.exec(line)[0]));
    firefox.then(({ message }) => reject(new Error(message)));
  });
  const socket = new WebSocket(`${address}/session`).on('error', () => undefined);
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    if (message.type === 'event') errors.push(message.params.text);
    else socket.emit(`reply ${message.id}`, message);
  });
  await once(socket, 'open');
  let id = 0;
  return async (method, params) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    const [{ result, message }] = await once(socket, `reply ${id}`);
    if (!result) throw new Error(`${method}: ${message}`);
    return result;
  };
}

test('in Firefox, the viewer shows each view and steps through the changes', async () => {
  const page = (a, b) => makePdf([`${text(`Net ${a}`)}${text(`Total ${b}`, 72, 300)} 0 1 0 rg 200 400 200 200 re f`]);
  const cwd = scratch({ 'a.pdf': page(10, 45), 'b.pdf': page(19, 54) });
  await runCli(['a.pdf', 'b.pdf', '--html', 'r.html'], { cwd });
  const errors = [];
  const send = await startFirefox(errors);
  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('session.subscribe', { events: ['log.entryAdded'], contexts: [context] });
  await send('browsingContext.navigate', { context, url: pathToFileURL(join(cwd, 'r.html')).href, wait: 'complete' });
  const value = (expression) => {
    const params = { expression, target: { context }, awaitPromise: false };
    return expect.poll(async () => (await send('script.evaluate', params)).result?.value, PATIENT);
  };
  const press = (value) => {
    const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
    return send('input.performActions', { context, actions: [{ type: 'key', id: 'keys', actions }] });
  };

  await value("document.querySelectorAll('.sheet img').length").toBe(2);
  const { data, channels } = decode(
    Buffer.from((await send('browsingContext.captureScreenshot', { context })).data, 'base64'),
  );
  const green = data.filter((red, at) => at % channels === 0 && red === 0 && data[at + 1] === 255);
  expect(green.length).toBeGreaterThan(10_000);
  await press('n');
  await value("document.querySelector('[role=status]').textContent").toMatch(/^Change 2 of 2.*was 45, now 54/);
  for (const [key, view] of Object.entries({ 2: 'Slider', 3: 'Blink', 4: 'Difference', 5: 'SSIM map' })) {
    await press(key);
    await value("document.querySelector('.stage:has(.sheet :is(img, canvas))')?.ariaLabel").toBe(view);
  }
  expect(errors).toEqual([]);
});
