import * as z from 'zod';
import { definitionSchemas, SHARED_SCHEMAS } from '../scenario/json-schema.ts';
import { profileSchema } from './schema.ts';

/** The published JSON Schema of `.qa/profile.yaml`. */
export function profileJsonSchema(): object {
  const { properties, ...settings } = z.toJSONSchema(profileSchema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
  });
  return {
    title: 'Proofmark profile',
    ...settings,
    properties: { $schema: { type: 'string' }, ...properties, ...definitionSchemas() },
    definitions: SHARED_SCHEMAS,
  };
}
