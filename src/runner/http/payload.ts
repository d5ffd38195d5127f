import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { isMap } from '../../scenario/compare.ts';
import type { Step } from '../../scenario/step.ts';
import { type Json, stringifyJson } from '../../support/json.ts';

const FILE_TYPES: Record<string, string> = {
  '.csv': 'text/csv',
  '.gif': 'image/gif',
  '.html': 'text/html',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.webp': 'image/webp',
  '.xml': 'application/xml',
  '.zip': 'application/zip',
};

export const typeOfFile = (name: string): string =>
  FILE_TYPES[extname(name).toLowerCase()] ?? 'application/octet-stream';

export interface Payload {
  type: string;
  bytes: Buffer;
}

const fieldText = (value: Json): string =>
  typeof value === 'string' ? value : value === null ? '' : stringifyJson(value);

/** A list repeats its field. */
const fieldsOf = (map: Record<string, Json>): [string, Json][] =>
  Object.entries(map).flatMap(([name, value]) => [value].flat().map((item): [string, Json] => [name, item as Json]));

const quoted = (name: string): string => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

function partOf(name: string, value: Json, folder: string): Buffer[] {
  const head = `Content-Disposition: form-data; name=${quoted(name)}`;
  const map = isMap(value) ? value : {};
  if (typeof map.file !== 'string') return [Buffer.from(`${head}\r\n\r\n${fieldText(value)}`)];
  const type = map.type ?? typeOfFile(map.file);
  const filename = quoted(fieldText(map.name ?? basename(map.file)));
  return [
    Buffer.from(`${head}; filename=${filename}\r\nContent-Type: ${type}\r\n\r\n`),
    readFileSync(resolve(folder, map.file)),
  ];
}

function multipart(map: Record<string, Json>, folder: string): Payload {
  const boundary = `proofmark-${randomUUID()}`;
  const parts = fieldsOf(map).flatMap(([name, value]) => [
    Buffer.from(`--${boundary}\r\n`),
    ...partOf(name, value, folder),
    Buffer.from('\r\n'),
  ]);
  const bytes = Buffer.concat([...parts, Buffer.from(`--${boundary}--\r\n`)]);
  return { type: `multipart/form-data; boundary=${boundary}`, bytes };
}

/** The body of an `api` step. A multipart value `{ file, name, type }` is read from `folder`; a missing file throws. */
export function payloadOf(step: Step<'api'>, folder: string): Payload | undefined {
  if (step.body !== undefined) return { type: 'application/json', bytes: Buffer.from(stringifyJson(step.body)) };
  if (step.raw !== undefined) return { type: 'text/plain; charset=utf-8', bytes: Buffer.from(step.raw) };
  if (step.multipart) return multipart(step.multipart, folder);
  if (!step.form) return undefined;
  const form = new URLSearchParams(fieldsOf(step.form).map(([name, value]) => [name, fieldText(value)]));
  return { type: 'application/x-www-form-urlencoded', bytes: Buffer.from(form.toString()) };
}
