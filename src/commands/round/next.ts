import * as z from 'zod';
import { advance } from '../../pipeline/advance.ts';
import { requirementsSection } from '../../pipeline/briefs/task-section.ts';
import { briefOf, briefRole } from '../../pipeline/briefs.ts';
import { dueText } from '../../pipeline/due-text.ts';
import { draftFindings } from '../../pipeline/execute/draft-findings.ts';
import { turnOf } from '../../pipeline/leases.ts';
import { roundJson } from '../../pipeline/outcome.ts';
import { unseenDiscoveries } from '../../pipeline/parts/discoveries.ts';
import { permit } from '../../pipeline/permit.ts';
import { ROLES } from '../../session/events.ts';
import { command } from '../command.ts';
import { naming } from './flags.ts';

export default command({
  name: 'next',
  description: 'What is due, to resume a round; or the brief of a role',
  effect: 'post',
  input: z.object({
    brief: z.boolean().optional().describe('Prints your whole brief again'),
    role: z.enum(ROLES).optional().describe('Gives this role a lease and prints its brief, for a subagent'),
    executor: z.number().int().min(1).max(2).optional().describe('Which of two executors the brief is for'),
    ...naming,
  }),
  async run(input, context) {
    const turn = turnOf(context, input);
    const { session, lease } = turn;
    await draftFindings(turn);
    if (input.role) {
      permit(turn, 'lease');
      const given = briefRole(turn, input.role, input.executor && input.executor - 1);
      const yours = `Until that role has handed in its work, add \`--lease ${lease?.id}\` to your own commands.`;
      return { text: `${given.brief}\n\n---\n${yours}`, json: { ...roundJson(turn), ...given } };
    }
    // A round with no agent is finished by the command that began it, which alone knows its files.
    const delivers = session.state.round.agent !== 'none' && lease?.role === 'manager';
    const { lines } = delivers ? await advance(turn) : { lines: [] };
    const brief = input.brief && lease ? briefOf(turn, lease, true) : undefined;
    const { state } = session;
    const where = [
      `Round ${state.round.number} of ${state.id}. \`qa next --brief\` prints the whole brief.`,
      requirementsSection(state, { share: lease?.share }),
    ];
    const body = lines.length > 0 ? lines : brief ? [brief] : where;
    return {
      text: [...body, ...unseenDiscoveries(turn), dueText(turn)].join('\n'),
      json: { ...roundJson(turn), brief },
    };
  },
});
