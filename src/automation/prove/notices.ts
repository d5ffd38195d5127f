import { oneLine } from '../../support/text.ts';
import type { Answer } from './proxy.ts';
import type { Exchange } from './traffic.ts';
import { type Translation, translateAnswer } from './translation.ts';

const NOTICE =
  /<(\w+)\b[^>]*\b(?:role=["']?(?:status|alert)|class=["'][^"'>]*\b(?:flash|toast|alert|notice|snackbar|message))[^>]*>[\s\S]*?<\/\1>/gi;

const wordsOf = (html: string): string => oneLine(html.replace(/<[^>]*>/g, ' '));

/** The page that a redirecting write led to, in the same run. */
export function landingOf(write: Exchange, traffic: Exchange[]): Exchange | undefined {
  const location = write.answer?.headers.location;
  if (!location || !URL.canParse(location, `http://proxy${write.sent.url}`)) return undefined;
  const { pathname, search } = new URL(location, `http://proxy${write.sent.url}`);
  return traffic
    .slice(traffic.indexOf(write) + 1)
    .find(({ sent }) => sent.method === 'GET' && sent.url === pathname + search);
}

/**
 * The true page, with the notices that the clean run's had. A server that keeps "Saved" in its session never heard of
 * a dropped write, but that message is part of the write's answer, and no evidence of a stored result.
 */
export function withNotices(page: Answer, clean: Answer, translation: Translation): Answer {
  if (!page.headers['content-type']?.includes('html')) return page;
  let html = page.body.toString();
  const own = html.match(NOTICE) ?? [];
  for (const notice of translateAnswer(clean, translation).body.toString().match(NOTICE) ?? []) {
    const tag = notice.slice(0, notice.indexOf('>'));
    const same = own.find((one) => one.startsWith(tag));
    // One that says something else shows the application's state, such as a count.
    if (same && !wordsOf(same)) html = html.replace(same, () => notice);
    else if (!same)
      html = html.replace(/<main\b[^>]*>|<\/body>|$/i, (place) => (place[1] === '/' ? notice + place : place + notice));
  }
  return html === page.body.toString() ? page : { ...page, body: Buffer.from(html) };
}
