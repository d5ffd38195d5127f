import { belongsTo, pathOf } from '../address.ts';
import type { Site } from '../options.ts';

/** Runs in the page: its links, those of the navigation first, without any that the page sends as a write. */
export const LINKS_SCRIPT = `[...document.querySelectorAll(':is(nav, header, [role=navigation]) a[href]'), ...document.querySelectorAll('a[href]')]
  .filter((a) => typeof a.href === 'string' && !a.matches('[download], [data-method], [data-turbo-method], [data-confirm]'))
  .slice(0, 2000).map((a) => [a.href, a.textContent.trim().slice(0, 60)])`;

/** Some applications change things on a GET. */
const MAY_WRITE =
  /(?:^|[^a-z])((log|sign)[ _-]?(out|off)|delete|remove|destroy|cancel|unsubscribe|revoke|deactivate|disable|approve|reject|toggle|clear|purge|add[ _-]to)(?![a-z])/i;
const NOT_A_PAGE =
  /\.(pdf|zip|gz|tgz|csv|xlsx?|docx?|png|jpe?g|gif|svg|webp|mp[34]|xml|rss|atom|json|txt|ics|exe|dmg)$/i;

/** Pages that differ only in an id or their query are one kind of page. */
export const kindOfPage = (path: string): string =>
  path
    .replace(/\?[^#]*/, '')
    .replace(/\/[^/#]*\d[^/#]*/g, '/*')
    .replace(/(?<=.)\/$/, '');

/** The path of a link that a smoke test may follow: a page below the base URL that only shows something. */
export function followable(href: string, text: string, site: Site): string | undefined {
  if (!URL.canParse(href)) return undefined;
  const url = new URL(href);
  const path = `${pathOf(site, url)}${/^#!?\//.test(url.hash) ? url.hash : ''}`;
  const safe = belongsTo(site, url) && path.startsWith('/') && !MAY_WRITE.test(`${path} ${text}`);
  return safe && !NOT_A_PAGE.test(url.pathname) ? path : undefined;
}
