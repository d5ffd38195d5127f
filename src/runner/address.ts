import type { Site } from './options.ts';

const basePath = (site: Site): string => new URL(site.url).pathname.replace(/\/+$/, '');

/** Where a step's path leads: `/cart` under `http://host/shop` is `/shop/cart`. Nothing for text that is no address. */
export function addressOf(site: Site, path: string): URL | undefined {
  const whole = /^[a-z][a-z\d+.-]*:\/\//i.test(path);
  const text = whole ? path : `${new URL(site.url).origin}${basePath(site)}${path.startsWith('/') ? '' : '/'}${path}`;
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** Whether the environment owns this address. */
export const belongsTo = (site: Site, url: URL): boolean =>
  /^https?:$/.test(url.protocol) && [site.url, ...site.origins].some((own) => new URL(own).origin === url.origin);

/** An address as a step would write it: path and query below the base URL, else the whole of it. */
export function pathOf(site: Site, url: URL): string {
  const base = basePath(site);
  const below = url.origin === new URL(site.url).origin && `${url.pathname}/`.startsWith(`${base}/`);
  return `${below ? url.pathname.slice(base.length) || '/' : url.origin + url.pathname}${url.search}`;
}

export const isWrite = (method: string): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);
