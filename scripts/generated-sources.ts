import { referencePage } from '../src/cli/reference.ts';

export const files = async (): Promise<Record<string, string>> => ({
  'docs/commands.md': await referencePage(),
});
