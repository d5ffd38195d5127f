import type { Incoming } from './exchange.ts';

function charsetOf({ bytes, headers }: Incoming): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] === 0xef && bytes[1] === 0xbb) return 'utf-8';
  const type = headers['content-type'] ?? '';
  const declared = /charset\s*=\s*"?([\w:.-]+)/i.exec(type)?.[1];
  if (declared || !/html|xml/i.test(type)) return declared;
  return /<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w:.-]+)/i.exec(bytes.toString('latin1', 0, 1024))?.[1];
}

/** A reply's text, by its byte order mark, its Content-Type or its own declaration, and else as UTF-8. */
export function textOf(reply: Incoming): string {
  const charset = charsetOf(reply);
  if (charset && !/^utf-?8$/i.test(charset)) {
    try {
      // Streaming avoids a shortcut of Node's that reads windows-1252 as ISO 8859-1, and so loses the euro sign.
      const decoder = new TextDecoder(charset);
      return decoder.decode(reply.bytes, { stream: true }) + decoder.decode();
    } catch {
      // An unknown charset is read as UTF-8.
    }
  }
  return reply.bytes.toString().replace(/^\ufeff/, '');
}
