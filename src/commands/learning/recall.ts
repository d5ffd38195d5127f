import * as z from 'zod';
import { recall } from '../../learning/briefing.ts';
import { loadProject } from '../../profile/load.ts';
import { clip } from '../../support/text.ts';
import { command } from '../command.ts';

export default command({
  name: 'recall',
  description: 'Finds what the knowledge base, the notes and the lessons hold on a topic',
  effect: 'read',
  input: z.object({
    words: z.array(z.string()).min(1).describe('The topic, in any language'),
    limit: z.number().int().min(1).default(10).describe('How many to show'),
  }),
  positionals: ['words'],
  async run({ words, limit }, context) {
    const found = recall(loadProject(context), words.join(' '))
      .slice(0, limit)
      .map(({ file, topic, rule }) => ({ file, topic: context.masker.text(topic), rule: context.masker.text(rule) }));
    const lines = found.map(({ file, topic, rule }) => `${file}  ${topic && `${topic}: `}${clip(rule, 800)}`);
    return { text: lines.join('\n') || 'Nothing is stored on that.', json: { found } };
  },
});
