import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, workspace } from './cli.ts';

/** A project with the ticket and the scenarios of one real application. */
export function ticketProject(application, env = {}, profile = undefined) {
  const folder = join(ROOT, 'test/real/apps', application);
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
  return workspace(profile ? { ...files, '.qa/profile.yaml': profile } : files, { env });
}

/** A round with no agent. `verdicts` and `findings` are its result in short. */
export async function runTicket({ qa }, ...flags) {
  const { exit, json } = await qa(['run', 'ticket.md', '--agent', 'none', '--json', ...flags]);
  if (json.error) throw new Error(json.error.message);
  const verdicts = Object.fromEntries(json.requirements.map(({ id, verdict }) => [id, verdict]));
  const findings = json.findings.map(({ id, requirement, status }) => `${id} ${requirement} ${status}`);
  return { exit, session: json.session, round: json.round, verdicts, findings };
}
