import * as z from 'zod';
import { editDenial } from '../../harness/edit-guard.ts';
import { HARNESSES, type HarnessName, type RoleName } from '../../harness/harness.ts';
import type { Row } from '../../harness/launcher.ts';
import { ACCESS, roleOf } from '../../harness/roles.ts';
import { rowOf } from '../../harness/rows.ts';
import { projectRoot } from '../../support/paths.ts';
import { type Context, command } from '../command.ts';

function denial(harness: HarnessName, reason: string): object {
  if (harness === 'gemini' || harness === 'opencode') return { decision: 'deny', reason };
  const decision = { permissionDecision: 'deny', permissionDecisionReason: reason };
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } };
}

async function decide(harness: HarnessName, event: Row, context: Context): Promise<object | undefined> {
  const cwd = typeof event.cwd === 'string' ? event.cwd : context.cwd;
  const unattended = (context.env.QA_ROLE ?? '') in ACCESS ? (context.env.QA_ROLE as RoleName) : undefined;
  if (['PreToolUse', 'BeforeTool'].includes(event.hook_event_name)) {
    const reason = editDenial(event.tool_input ?? {}, unattended ?? roleOf(event.agent_type), projectRoot(cwd), cwd);
    return reason ? denial(harness, reason) : undefined;
  }
  // A turn that this hook has already prolonged ends, and an unattended role is judged by its driver.
  if (!['Stop', 'AfterAgent'].includes(event.hook_event_name) || event.stop_hook_active || unattended) return undefined;
  const { unfinishedRound } = await import('../../pipeline/unfinished.ts');
  const reason = unfinishedRound({ ...context, cwd }, String(event.transcript_path));
  return reason ? { decision: harness === 'gemini' ? 'deny' : 'block', reason } : undefined;
}

export default command({
  name: 'hook',
  description: "Answer a harness's hook; `qa install` sets that up",
  help: 'It reads the event on stdin, and always exits 0: a harness takes exit 2 for a denial.',
  effect: 'local',
  input: z.object({ harness: z.enum(HARNESSES).describe('The harness that calls') }),
  positionals: ['harness'],
  async run({ harness }, context) {
    // A fault here must not stop the user's other work.
    const answer = await context
      .stdin()
      .then((text) => decide(harness, rowOf(text) ?? {}, context))
      .catch(() => undefined);
    return { text: answer ? JSON.stringify(answer) : '', json: answer ?? {} };
  },
});
