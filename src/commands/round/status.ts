import * as z from 'zod';
import { dueLine } from '../../pipeline/due-text.ts';
import { turnOf } from '../../pipeline/leases.ts';
import { roundJson } from '../../pipeline/outcome.ts';
import { statusList } from '../../report/summary.ts';
import { command } from '../command.ts';
import { naming } from './flags.ts';

export default command({
  name: 'status',
  description: 'Where the round stands',
  effect: 'read',
  input: z.object(naming),
  async run(input, context) {
    const turn = turnOf(context, input);
    const json = roundJson(turn);
    return {
      text: [statusList(turn.project, turn.session.state), `Report: ${json.report}`, dueLine(turn)].join('\n'),
      json,
    };
  },
});
