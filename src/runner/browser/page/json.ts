const { stringify } = JSON;

/** JSON as the standard has it, also where an old library has given arrays a `toJSON`. */
export function toJson(value: unknown, replacer?: (key: string, value: unknown) => unknown): string {
  const patch = Object.getOwnPropertyDescriptor(Array.prototype, 'toJSON');
  if (!patch) return stringify(value, replacer);
  Reflect.deleteProperty(Array.prototype, 'toJSON');
  try {
    return stringify(value, replacer);
  } finally {
    Object.defineProperty(Array.prototype, 'toJSON', patch);
  }
}
