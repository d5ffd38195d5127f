import type { Project } from '../../profile/project.ts';
import type { Actor } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { stepLine } from '../../scenario/write.ts';
import { keepTypedSecret } from '../../secrets/typed.ts';

const CREDENTIAL = /passw|passphrase|пароль|authorization|cookie|token|secret|api[-_]?key/i;

/** A copy of `data` in which each string that stands where a credential does has gone through `change`. */
function withCredentials<T>(data: T, change: (value: string) => string, isCredential: boolean = false): T {
  if (typeof data === 'string') return (isCredential ? change(data) : data) as T;
  if (Array.isArray(data)) return data.map((item) => withCredentials(item, change, isCredential)) as T;
  if (data === null || typeof data !== 'object') return data;
  const step = 'kind' in data && 'source' in data ? (data as unknown as Step) : undefined;
  const entries = Object.entries(data).map(([key, value]) => {
    if (key === 'basic' && Array.isArray(value)) return [key, [value[0], change(value[1])]];
    if (step && ['source', 'save', 'json'].includes(key)) return [key, value];
    const named = step && key === 'with' ? String(step.subject) : key;
    return [key, withCredentials(value, change, typeof value === 'string' && CREDENTIAL.test(named))];
  });
  const copy = Object.fromEntries(entries);
  return step && stepLine(copy) !== stepLine(step)
    ? { ...copy, source: { ...step.source, text: stepLine(copy) } }
    : copy;
}

/**
 * Replaces the passwords and tokens that were typed into `actors` with secrets of this checkout, wherever `data` uses
 * them, so that the journal and the scenario files can be committed.
 */
export function withoutTypedPasswords<T>(
  data: T,
  actors: [string, Actor][],
  vars: object,
  { root, secrets }: Project,
): T {
  const names = new Map<string, string>();
  const lifted = new Set<string>();
  for (const [actor, access] of actors) {
    withCredentials(access, (written) => {
      const variable = /^\{\{\s*([\w-]+)\s*\}\}$/.exec(written)?.[1];
      const value = variable ? Reflect.get(vars, variable) : written;
      if (typeof value !== 'string' || value === '' || value.includes('{{') || names.has(value)) return written;
      const wanted = `TYPED_${actor.toUpperCase().replace(/[^A-Z\d]+/g, '_')}_PASSWORD`;
      const name = keepTypedSecret(root, wanted, value, (taken) => secrets.get(taken) !== undefined);
      names.set(value, name);
      if (variable) lifted.add(variable);
      // Handing it out makes it known to the masker.
      secrets.get(name);
      return written;
    });
  }
  const named = (value: string): string => (names.has(value) ? `{{secret.${names.get(value)}}}` : value);
  return names.size > 0 ? withVariables(withCredentials(data, named), lifted, named) : data;
}

function withVariables<T>(data: T, lifted: Set<string>, named: (value: string) => string): T {
  if (lifted.size === 0 || data === null || typeof data !== 'object') return data;
  if (Array.isArray(data)) return data.map((item) => withVariables(item, lifted, named)) as T;
  const entries = Object.entries(data).map(([key, value]) => [
    key,
    lifted.has(key) && typeof value === 'string' ? named(value) : withVariables(value, lifted, named),
  ]);
  return Object.fromEntries(entries);
}
