import { Masker } from '../../secrets/masker.ts';
import { addressOf } from '../address.ts';
import type { Site } from '../options.ts';
import { CookieJar } from './cookie-jar.ts';
import { send, splitRequest } from './send.ts';

/** One anonymous `METHOD PATH`, such as a preflight's. Any reply counts as one, a redirect that leaves the site too. */
export async function probe(
  site: Site,
  request: string,
  timeoutMs = 5000,
): Promise<{ status: number; text: string; movedTo?: string } | { error: string }> {
  const { method, path } = splitRequest(request);
  const url = addressOf(site, path);
  if (!url) return { error: `${path} is not an address` };
  const sender = { site, masker: new Masker(), jar: new CookieJar(), timeoutMs };
  const { hops, end } = await send({ method, url, headers: {} }, sender);
  const last = hops.map((hop) => hop.reply).findLast((reply) => 'text' in reply);
  if (!last) return { error: 'error' in end ? end.error : 'no reply' };
  const [asked, landed] = [url, hops.at(-1)?.request.url].map((one) => one?.pathname.replace(/\/$/, ''));
  return { status: last.status, text: last.text, movedTo: landed === asked ? undefined : landed || '/' };
}
