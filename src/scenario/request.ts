import { QaError } from '../support/errors.ts';

/** `METHOD PATH [STATUS]`, as `api`, `sends`, `stub` and `unchanged` write it. */
export interface RequestLine {
  method: string;
  path: string;
  status?: number;
}

export function parseRequest(text: string): RequestLine {
  const [, method, rest = ''] = /^([a-z]+)\s+(\S.*)$/is.exec(text.trim()) ?? [];
  if (!method)
    throw new QaError(
      'bad-request',
      `"${text}" is not a request`,
      'Write a method and a path, such as GET /api/carts.',
    );
  const [, path = rest, status] = /^(.*\S)\s+([1-5]\d\d)$/s.exec(rest) ?? [];
  return { method: method.toUpperCase(), path, ...(status ? { status: Number(status) } : {}) };
}

/** Whether a request is the one that a pattern names. The status is the caller's to compare. */
export function requestMatches(pattern: RequestLine, request: { method: string; path: string }): boolean {
  return pattern.method === request.method.toUpperCase() && pathMatches(pattern.path, request.path);
}

/** `*` stands for one segment or a part of it. Query and fragment count only if the pattern gives them. */
export function pathMatches(pattern: string, path: string): boolean {
  const [wanted, actual] = [partsOf(pattern), partsOf(path)];
  return (
    wanted.segments.length === actual.segments.length &&
    wanted.segments.every((segment, index) => pieceMatches(segment, actual.segments[index] ?? '')) &&
    wanted.query.every(([name, value]) =>
      actual.query.some((pair) => pieceMatches(name, pair[0]) && pieceMatches(value, pair[1])),
    ) &&
    (wanted.fragment === undefined || pieceMatches(wanted.fragment, actual.fragment ?? ''))
  );
}

function partsOf(address: string): { segments: string[]; query: [string, string][]; fragment?: string } {
  const [, path = '', query = '', fragment] = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(address) ?? [];
  const pairs = query.replaceAll('+', ' ').split('&').filter(Boolean);
  return {
    segments: path.replace(/^\//, '').split('/'),
    query: pairs.map((pair) => [pair.replace(/=.*/s, ''), pair.replace(/^[^=]*=?/, '')]),
    fragment,
  };
}

function pieceMatches(pattern: string, piece: string): boolean {
  if (pattern === '*') return piece !== '';
  const literals = pattern.split('*').map((literal) => decoded(literal).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`, 's').test(decoded(piece));
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
