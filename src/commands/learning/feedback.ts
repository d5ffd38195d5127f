import * as z from 'zod';
import { upstreamDraft } from '../../learning/engine/draft.ts';
import { closeReleased, FEEDBACK } from '../../learning/engine/feedback.ts';
import { loadProject } from '../../profile/load.ts';
import { withViews } from '../../report/lock.ts';
import { command } from '../command.ts';

export default command({
  name: 'feedback',
  description: 'Drafts an issue for Proofmark from the open engine lessons, cleaned of this project. Sends nothing',
  effect: 'local',
  input: z.object({}),
  async run(_, context) {
    const project = loadProject(context);
    const closed = await withViews(project.root, () => closeReleased(project.root));
    const draft = await upstreamDraft(project, context.masker);
    const offer = `${draft}\n\nNothing was sent. Read it for names that only you would recognise, then post it if you wish.`;
    const lines = [
      ...closed.map((rule) => `Closed, since this release has it: ${rule}`),
      draft ? offer : `${FEEDBACK} has no open rows.`,
    ];
    return { text: lines.join('\n'), json: { closed, draft } };
  },
});
