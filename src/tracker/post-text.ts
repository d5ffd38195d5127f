import { clip, oneLine } from '../support/text.ts';
import { markerOf } from './marker.ts';
import type { Tracker } from './tracker.ts';

/** Invisible, and no part of a name or a command. */
const JOINER = '\u2060';

/** The same text to a reader, but it mentions nobody, and no line of it is a command such as `/close`. */
export const inert = (text: string): string =>
  text
    .replace(/((?<![A-Za-z\d])@|&#0*64;|&#x0*40;|&commat;)(?=[^\s\u2060])/gi, `$1${JOINER}`)
    .replace(/\[(?=\\?~)/g, `[${JOINER}`)
    .replace(/(linear\.app\/[^\s/]+\/profiles)\//gi, `$1${JOINER}/`)
    .replace(/^([ \t]*)\/(?=\w)/gm, `$1${JOINER}/`);

export const postTitle = (title: string): string => clip(inert(oneLine(title)), 250);

/** The first `length` characters, with any code block that they leave open closed. */
function beginning(text: string, length: number): string {
  const kept = clip(text, length);
  let open: string | undefined;
  for (const [fence] of kept.matchAll(/^(`{3,}|~{3,})/gm)) {
    if (!open) open = fence;
    else if (fence.startsWith(open)) open = undefined;
  }
  return open ? `${kept}\n${open}` : kept;
}

/** What is sent for a text: inert, within the tracker's limit, and marked. `cutNote` says where the rest is. */
export function postBody(tracker: Tracker, text: string, key: string, cutNote: string): string {
  const safe = inert(text).trim();
  let body = `${safe}\n\n${markerOf(key)}`;
  for (let length = safe.length; length > 1 && !tracker.fits(body); ) {
    length = Math.floor(length * 0.8);
    body = `${beginning(safe, length)}\n\n${inert(cutNote)}\n\n${markerOf(key)}`;
  }
  return body;
}
