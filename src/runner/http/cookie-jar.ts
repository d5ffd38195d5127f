import type { Cookie } from '../browser/driver.ts';

/** Browsers send `Secure` cookies to these hosts over plain HTTP too. */
const isSecure = (url: URL): boolean =>
  url.protocol === 'https:' || /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);

const isAlive = (cookie: Cookie): boolean => cookie.expires < 0 || cookie.expires > Date.now() / 1000;

/** As in browsers, a domain that starts with a dot takes in its subdomains. */
const coversHost = ({ domain }: Cookie, host: string): boolean =>
  domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain;

const coversPath = ({ path }: Cookie, asked: string): boolean =>
  asked === path || asked.startsWith(path.endsWith('/') ? path : `${path}/`);

const isSame = (a: Cookie, b: Cookie): boolean => a.name === b.name && a.domain === b.domain && a.path === b.path;

async function parseCookie(line: string, url: URL): Promise<Cookie | undefined> {
  const tough = await import('tough-cookie');
  const parsed = tough.Cookie.parse(line);
  if (!parsed || (parsed.secure && !isSecure(url))) return undefined;
  if (parsed.domain && !tough.domainMatch(url.hostname, parsed.domain)) return undefined;
  const ends = parsed.expiryTime(new Date()) ?? Number.POSITIVE_INFINITY;
  const bare = /^([\d.]+|\[.*\]|[^.]+)$/.test(url.hostname);
  return {
    name: parsed.key,
    value: parsed.value,
    domain: parsed.domain && !bare ? `.${parsed.domain}` : url.hostname,
    path: parsed.path ?? tough.defaultPath(url.pathname),
    // A time long past, but above zero, is what makes a browser drop its copy as well.
    expires: ends === Number.POSITIVE_INFINITY ? -1 : ends <= Date.now() ? 1 : Math.min(ends / 1000, 253402300799),
    httpOnly: parsed.httpOnly,
    secure: parsed.secure,
    sameSite: parsed.sameSite === 'strict' ? 'Strict' : parsed.sameSite === 'none' && parsed.secure ? 'None' : 'Lax',
  };
}

/** One actor's cookies, in the shape that a browser takes them. */
export class CookieJar {
  private received: Cookie[] = [];

  constructor(public cookies: Cookie[] = []) {}

  /** The value of the Cookie header; empty when none applies. */
  headerFor(url: URL): string {
    return this.cookies
      .filter((cookie) => isAlive(cookie) && coversHost(cookie, url.hostname) && coversPath(cookie, url.pathname))
      .filter((cookie) => !cookie.secure || isSecure(url))
      .sort((a, b) => b.path.length - a.path.length)
      .map(({ name, value }) => (name ? `${name}=${value}` : value))
      .join('; ');
  }

  async store(setCookies: string[], url: URL): Promise<void> {
    for (const line of setCookies) {
      const cookie = await parseCookie(line, url);
      if (!cookie) continue;
      this.cookies = [...this.cookies.filter((old) => !isSame(old, cookie)), ...(isAlive(cookie) ? [cookie] : [])];
      this.received = [...this.received.filter((old) => !isSame(old, cookie)), cookie];
    }
  }

  /** What replies have set or deleted since the last call. */
  takeReceived(): Cookie[] {
    return this.received.splice(0);
  }
}
