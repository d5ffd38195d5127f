import type * as z from 'zod';
import { ServiceError } from './error.ts';

/** A service's answer in the shape that its docs give. Anything else, such as a login page, is an error. */
export function parseReply<T>(shape: z.ZodType<T>, text: string, place: string, next: string): T {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    const what = text.trim() === '' ? 'is empty' : 'is not JSON';
    throw new ServiceError('unreadable', `${place}: the answer ${what}.`, next, true);
  }
  const parsed = shape.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const where = issue?.path.join('.') || 'the top';
  throw new ServiceError('unreadable', `${place}: unexpected answer at ${where} (${issue?.message}).`, next, true);
}
