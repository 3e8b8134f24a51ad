import { createWriteStream } from 'node:fs';
import http, { type Agent, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream/promises';
import { setTimeout as wait } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { CompareError } from '../../model/errors.js';
import { isWebUrl } from './format.js';

/** A server that never stops sending must not fill the disk. */
const MOST_BYTES = 2 ** 30;
const MOST_REDIRECTS = 20;
const PAUSES_SECONDS = [1, 2];
/** The statuses that ask for another try. */
const BUSY = [408, 429, 500, 502, 503, 504];

/** Saves a URL's content. Node's `fetch` would give up after 300 s, whatever `seconds` allows, and ignore proxies. */
export async function download(url: string, path: string, seconds: number, stop: AbortSignal): Promise<void> {
  for (let tries = 1; ; tries++) {
    const refusal = await tryOnce(new URL(url), path, seconds, stop);
    if (!refusal) return;
    const { status, sender, retryAfter } = refusal;
    const pause = BUSY.includes(status) ? PAUSES_SECONDS[tries - 1] : undefined;
    if (pause === undefined) {
      throw failure(`${sender} answered with HTTP status ${status}${tries > 1 ? `, after ${tries} tries` : ''}`);
    }
    await wait(1000 * Math.min(retryAfter >= 0 ? retryAfter : pause, seconds), undefined, { signal: stop });
  }
}

interface Refusal {
  status: number;
  sender: string;
  /** In seconds, or NaN. */
  retryAfter: number;
}

async function tryOnce(first: URL, path: string, seconds: number, stop: AbortSignal): Promise<Refusal | undefined> {
  const end = new AbortController();
  const signal = AbortSignal.any([stop, end.signal]);
  const late = new CompareError('limit-exceeded', `the server was silent for ${seconds} s; raise --timeout`);
  const clock = setTimeout(() => end.abort(late), seconds * 1000);
  try {
    for (let url = first, hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const response = await get(url, signal, () => clock.refresh());
      const { statusCode: status = 0, headers } = response;
      if (status === 200) return await save(response, path).then(() => undefined);
      response.resume();
      if (status < 300 || status > 399 || !headers.location) {
        const sender = getProxyForUrl(url.href) ? 'the proxy or the server' : 'the server';
        return { status, sender, retryAfter: Number(headers['retry-after']) };
      }
      url = new URL(headers.location, url);
    }
    throw failure(`the server redirected more than ${MOST_REDIRECTS} times`);
  } catch (error) {
    throw end.signal.aborted ? late : error;
  } finally {
    clearTimeout(clock);
    end.abort();
  }
}

/** `onLife` is called for every byte, also of the headers. */
function get(url: URL, signal: AbortSignal, onLife: () => void): Promise<IncomingMessage> {
  if (!isWebUrl(url.href)) throw failure('the download failed (it was redirected to neither http nor https)');
  if (url.username || url.password) throw failure('its URL must hold no user name or password');
  const options = { agent: agentFor(url, signal), signal, headers: { 'user-agent': 'pdf-perceptual-compare' } };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .get(url, options, resolve)
      .on('socket', (socket) => socket.on('data', onLife))
      .on('error', reject);
  });
}

/** False gives the request a connection of its own. */
function agentFor(url: URL, signal: AbortSignal): Agent | false {
  const proxy = getProxyForUrl(url.href);
  if (!proxy) return false;
  if (!isWebUrl(proxy)) throw failure('the proxy must be an http:// or https:// URL; check HTTPS_PROXY and HTTP_PROXY');
  return url.protocol === 'https:' ? new HttpsProxyAgent(proxy, { signal }) : new HttpProxyAgent(proxy, { signal });
}

function save(response: IncomingMessage, path: string): Promise<void> {
  async function* limited(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new CompareError('limit-exceeded', 'the download is past the limit of 1 GiB');
      yield chunk;
    }
  }
  // An object store sends what was stored compressed as it is, unasked.
  return response.headers['content-encoding'] === 'gzip'
    ? pipeline(response, createGunzip(), limited, createWriteStream(path))
    : pipeline(response, limited, createWriteStream(path));
}

function failure(message: string): CompareError {
  return new CompareError('missing-file', message);
}
