import type { Quirk } from '../model/quirk.ts';
import { subjectOf } from '../profile/quirks.ts';
import type { Profile } from '../profile/schema.ts';
import { parseRequest, requestMatches } from '../scenario/request.ts';
import { MASK, type Masker } from '../secrets/masker.ts';
import { scanText } from '../secrets/scan.ts';
import { failureOf } from '../session/failure.ts';
import { retroOf } from '../session/learning.ts';
import { type Finding, isOpen, type SessionState } from '../session/state.ts';
import { quirkLine } from './quirks.ts';

const PER_ROUND = 3;

function wouldHide(quirk: Quirk, finding: Finding): boolean {
  const failed = finding.run && failureOf(finding.run)?.step;
  const steps = failed ? [failed] : finding.explored.flatMap(({ steps }) => steps);
  if (quirk.kind === 'timing') return steps.some(({ source }) => source.text.includes(quirk.on));
  if (quirk.kind === 'noise') return [finding.title, finding.actual, finding.cause].join('\n').includes(quirk.text);
  if (quirk.kind !== 'retry') return false;
  const requests = steps.flatMap(({ requests }) => requests);
  return requests.some(
    (sent) => requestMatches(parseRequest(quirk.on), sent) && quirk.status.includes(sent.status ?? 0),
  );
}

/** Why this round may not add the quirk, if it may not. */
export async function quirkRefusal(
  quirk: Quirk,
  state: SessionState,
  profile: Profile,
  masker: Masker,
): Promise<string | undefined> {
  const headers = Object.entries(quirk.kind === 'auth' ? quirk.headers : {}).filter(
    ([, value]) => !value.includes('{{secret.'),
  );
  const exposed = headers.some(([name, value]) => masker.headers({ [name]: value })[name] !== value);
  if (exposed || quirkLine(quirk).includes(MASK) || (await scanText(quirkLine(quirk), 'quirks.yaml', masker)).length) {
    return 'a quirk holds a secret. Write {{secret.NAME}} in its place.';
  }
  const subject = subjectOf(quirk);
  const others = new Set(retroOf(state, state.round).quirks.map(subjectOf));
  others.delete(subject);
  if (others.size >= PER_ROUND) return `${subject}: a round adds at most ${PER_ROUND} quirks. Leave this one out.`;
  if (quirk.kind === 'server' && quirk.start && profile.commands !== 'allow') {
    return `${subject}: later rounds would run this command, which needs \`commands: allow\`. Ask the user to set \`start\` in the profile.`;
  }
  const hidden = state.findings.find((finding) => isOpen(finding) && wouldHide(quirk, finding));
  return (
    hidden && `${subject} would hide ${hidden.id}, and a bug is never a quirk. If ${hidden.id} is none, withdraw it.`
  );
}
