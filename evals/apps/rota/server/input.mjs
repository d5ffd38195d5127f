import { isDate } from '../public/lib/dates.js';

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function ensure(condition, status, message) {
  if (!condition) throw new Refusal(status, message);
}

export function dateField(value, label) {
  ensure(isDate(value), 400, `${label} must be a date between the years 2000 and 2099.`);
  return value;
}

export function timeField(value, label) {
  ensure(typeof value === 'string' && /^([01]\d|2[0-3]):[0-5]\d$/.test(value), 400, `${label} must be a time of day.`);
  return value;
}

export function textField(value, label) {
  const text = value ?? '';
  ensure(typeof text === 'string', 400, `${label} must be text.`);
  ensure(text.trim().length <= 120, 400, `${label} can have at most 120 characters.`);
  return text.trim();
}

export async function readBody(request) {
  const chunks = [];
  for await (const chunk of request) chunks.push(chunk);
  let body;
  try {
    body = JSON.parse(Buffer.concat(chunks).toString() || '{}');
  } catch {
    throw new Refusal(400, 'The body is not valid JSON.');
  }
  ensure(body && typeof body === 'object', 400, 'The body must be a JSON object.');
  return body;
}
