import { type Json, parseJson } from '../../support/json.ts';
import { type Answer, isText, type Message, type Sent } from './proxy.ts';

/** One request of a test run, with the answer that the test got. */
export interface Exchange {
  sent: Sent;
  answer?: Answer;
}

export type Scalar = string | number | bigint | boolean;

export interface Leaf {
  path: (string | number)[];
  value: Scalar;
}

export function jsonOf({ body }: Message): Json | undefined {
  try {
    return parseJson(body.toString());
  } catch {
    return undefined;
  }
}

export function leavesOf(value: Json | undefined, path: Leaf['path'] = []): Leaf[] {
  if (value === null || value === undefined) return [];
  if (typeof value !== 'object') return [{ path, value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]));
  return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]));
}

export function mapLeaves(value: Json, change: (leaf: Leaf) => Json, path: Leaf['path'] = []): Json {
  if (value === null) return null;
  if (typeof value !== 'object') return change({ path, value });
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, change, [...path, index]));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change, [...path, key])]));
}

const MULTIPART_FIELD = /name="([^"]+)"\r\n\r\n([^\r]*)\r\n/g;

/** The values in a JSON or form body. */
export function fieldsOf(message: Message): Leaf[] {
  if (!isText(message)) return [];
  const type = message.headers['content-type'] ?? '';
  const text = message.body.toString();
  const field = ([name = '', value = '']: string[]): Leaf => ({ path: [name], value });
  if (type.includes('urlencoded')) return [...new URLSearchParams(text)].map(field);
  if (type.includes('form-data')) return [...text.matchAll(MULTIPART_FIELD)].map((found) => field(found.slice(1)));
  return leavesOf(jsonOf(message));
}

export const segmentsOf = (url: string): string[] => url.replace(/\?.*/s, '').split('/');

/** A request without its ids, which differ from run to run. */
export const shapeOf = ({ method, url }: Pick<Sent, 'method' | 'url'>): string =>
  `${method} ${segmentsOf(url)
    .map((segment) => (/\d/.test(segment) && !/^v\d$/.test(segment) ? '*' : segment))
    .join('/')}`;

export const isRefusal = (status: number): boolean => status >= 400 && status < 500;
