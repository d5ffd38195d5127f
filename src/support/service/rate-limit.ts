/** What the services' docs advise when a reply names no time. */
const UNNAMED_WAIT_MS = 60_000;

/** When a quota fills again, in seconds or milliseconds since the epoch, or as a date. */
const RESETS = ['x-ratelimit-requests-reset', 'x-ratelimit-reset', 'ratelimit-reset'];

/** GitHub also limits with 403, and Linear with 400. */
export function isRateLimited(status: number, headers: Headers, body: string): boolean {
  if (status === 403) {
    return headers.has('retry-after') || headers.get('x-ratelimit-remaining') === '0' || /rate limit/i.test(body);
  }
  return status === 429 || (status === 400 && /"code":\s*"RATELIMITED"/.test(body));
}

/** How long a limited reply asks to wait, by the service's own clock where it sends one. */
export function waitOf(headers: Headers): number {
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const after = headers.get('retry-after');
  const reset = after ?? RESETS.map((name) => headers.get(name)).find(Boolean);
  if (!reset) return UNNAMED_WAIT_MS;
  const number = Number(reset);
  if (number < 1e9) return number * 1000;
  const moment = Number.isNaN(number) ? Date.parse(reset) : number < 1e12 ? number * 1000 : number;
  return Number.isNaN(moment) ? UNNAMED_WAIT_MS : Math.max(0, moment - now);
}
