import { referencePage } from '../src/cli/reference.ts';
import { pluginFiles } from '../src/harness/plugin.ts';
import { pipelinePage } from '../src/pipeline/diagram.ts';
import { profileJsonSchema } from '../src/profile/json-schema.ts';
import { scenarioJsonSchema } from '../src/scenario/json-schema.ts';

export const files = async (): Promise<Record<string, string>> => ({
  'docs/commands.md': await referencePage(),
  'docs/pipeline.md': pipelinePage(),
  'schemas/profile.schema.json': `${JSON.stringify(profileJsonSchema(), null, 2)}\n`,
  'schemas/scenario.schema.json': `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`,
  ...pluginFiles(),
});
