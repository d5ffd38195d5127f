import { sessionIds } from '../../src/session/lookup.ts';
import { Session } from '../../src/session/session.ts';
import { isOpen } from '../../src/session/state.ts';
import { verdictsOf } from '../../src/session/verdicts.ts';

/** The round that was delivered last in a project, in the shape that the scorer reads. */
export function deliveredResult(root: string): object | undefined {
  const state = sessionIds(root)
    .map((id) => new Session(root, id))
    .flatMap((session) => (session.exists && session.state.round.deliveredAt ? [session.state] : []))
    .sort((one, other) => one.round.key.localeCompare(other.round.key))
    .at(-1);
  if (!state) return undefined;
  const quoteOf = (id: string): string | undefined => state.requirements.find((one) => one.id === id)?.quote;
  return {
    criteria: verdictsOf(state).requirements.map(({ id, verdict }) => ({ id, quote: quoteOf(id), verdict })),
    findings: state.findings
      .filter((finding) => isOpen(finding) || finding.status === 'awaiting-decision')
      .map(({ id, requirement, title, expected, actual }) => ({
        id,
        criterion: requirement,
        text: `${title} Expected: ${expected} Actual: ${actual}`,
      })),
  };
}
