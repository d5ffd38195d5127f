import * as z from 'zod';
import { CONTRACT, profileSchema } from '../../profile/schema.ts';

/** What profiles on one contract may hold: a line for each key and each choice. A key that is required ends in `!`. */
export interface ContractRecord {
  contract: number;
  terms: string[];
}

type Schema = z.core.JSONSchema.JSONSchema;

function termsOf(schema: Schema, place: string): string[] {
  const properties = (schema.properties ?? {}) as Record<string, Schema>;
  const kind = properties.kind?.const ?? properties.kind?.enum?.[0];
  const path = kind ? `${place}(${kind})` : place;
  const { additionalProperties: each } = schema;
  return [
    path,
    ...(schema.enum ?? (schema.const === undefined ? [] : [schema.const])).map((value) => `${path}=${value}`),
    ...(schema.required ?? []).map((key) => `${path}.${key}!`),
    ...Object.entries(properties).flatMap(([key, member]) => termsOf(member, `${path}.${key}`)),
    ...(typeof each === 'object' ? termsOf(each, `${path}.*`) : []),
    ...[...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].flatMap((choice) => termsOf(choice, path)),
  ];
}

export const currentContract = (): ContractRecord => ({
  contract: CONTRACT,
  terms: [
    ...new Set(termsOf(z.toJSONSchema(profileSchema, { io: 'input', unrepresentable: 'any' }), 'profile')),
  ].sort(),
});

/** The changes since the record that would break a profile, while the contract's number says that nothing has. */
export function contractBreaks(recorded: ContractRecord, current: ContractRecord = currentContract()): string[] {
  if (recorded.contract !== current.contract)
    return [`the record is of contract ${recorded.contract}, not ${current.contract}`];
  const isDemand = (term: string): boolean => term.endsWith('!');
  const gone = recorded.terms.filter((term) => !isDemand(term) && !current.terms.includes(term));
  const demanded = current.terms
    .filter((term) => isDemand(term) && !recorded.terms.includes(term))
    .filter((term) => recorded.terms.includes(term.replace(/\.[^.]+$/, '')));
  return [...gone.map((term) => `${term} is gone`), ...demanded.map((term) => `${term.slice(0, -1)} is now required`)];
}
