import * as z from 'zod';
import { fileBug } from '../../pipeline/posting/bug.ts';
import { commentLine, postComment } from '../../pipeline/posting/comment.ts';
import { postLine } from '../../pipeline/posting/post-once.ts';
import { loadProject } from '../../profile/load.ts';
import { chooseSession } from '../../report/locate.ts';
import { renderSession } from '../../report/render.ts';
import { EXIT } from '../../support/errors.ts';
import { command } from '../command.ts';

export default command({
  name: 'post',
  description: "Post the round's comment on its task, or file a finding as a bug report",
  help: 'Needs `tracker.write: true`. Each is posted once, however often this is repeated. Exit 3: not confirmed.',
  effect: 'post',
  input: z.object({
    finding: z.string().optional().describe('Such as B-1. Without it, the comment is posted'),
    session: z.string().optional().describe('Its id or folder. Default: the latest'),
    anyway: z
      .boolean()
      .default(false)
      .describe('Post even if the tracker has a similar task, or this result from an earlier round'),
  }),
  positionals: ['finding'],
  async run({ finding, session: name, anyway }, caller) {
    const project = loadProject(caller);
    const session = chooseSession(project.root, caller.cwd, name);
    const turn = { project, session, caller };
    const posted = await (finding ? fileBug(turn, finding, anyway) : postComment(turn, anyway));
    const { notices } = await renderSession(project, session);
    const line = finding
      ? postLine(finding.toUpperCase(), posted, `qa post ${finding} --session ${session.id}`)
      : commentLine(turn, posted);
    const { status, url = null, reason, file } = posted;
    const confirmed = status === 'confirmed';
    return {
      exit: confirmed ? EXIT.done : EXIT.unsettled,
      text: [...notices, line].join('\n'),
      json: { status, url, ...(!confirmed && { reason, file }) },
    };
  },
});
