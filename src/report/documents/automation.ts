import { eventsOf } from '../../session/state.ts';
import { autotestFacts, unautomated } from '../facts/automation.ts';
import { blocks, bullets, code, table, text } from '../markdown.ts';
import type { View } from './view.ts';

/** The autotests of the session, and why the rest has none. */
export function automationBody({ state, c }: View): string {
  const head = [c('automation.test'), c('requirements'), c('status'), c('automation.cost')].map(text);
  const rows = autotestFacts(state, c).map(({ file, covers, status, cost }) => [
    code(file),
    ...[covers, status, cost].map(text),
  ]);
  return blocks(table(head, rows), ...unautomated(state, c).map(text));
}

/** Every attempt of one round. */
export const attemptsBody = ({ state }: View): string =>
  bullets(
    eventsOf(state, 'automated', state.round).map(({ data: { file, attempt, status, reason, breaks } }) => {
      const tried = breaks.map(
        ({ request, kind, value, result }) => `${code(request)} ${text(`${kind} ${value ?? ''}`)}: ${result}`,
      );
      return blocks(`${code(file)} #${attempt}: **${status}** ${text(reason)}`, bullets(tried));
    }),
  );
