import { PRIORITIES } from '../../model/results.ts';
import type { PlanItem } from '../../session/events.ts';
import { runOf, type SessionState } from '../../session/state.ts';
import { usedBrowser } from '../../session/verdicts.ts';
import { textOf } from '../facts/requirements.ts';
import { blocks, bullets, joined, section, table, text } from '../markdown.ts';
import type { View } from './view.ts';

/** What was planned in so many words, and the recorded scenarios, which are a plan too. */
function itemsOf({ round, scenarios }: SessionState): PlanItem[] {
  const unplanned = scenarios.filter(({ scenario }) => !round.plan.some(({ id }) => id === scenario.id));
  const recorded = unplanned.map(({ scenario: { id, covers, effect = '', priority } }): PlanItem => {
    const run = runOf(round, id);
    return { id, covers, effect, priority, channel: run && (usedBrowser(run) ? 'ui' : 'api') };
  });
  return [...round.plan, ...recorded].sort((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority));
}

export function planBody({ state, c }: View): string {
  const requirements = state.requirements.map((one) => {
    const dismissed = one.dismissed !== undefined && `(${c('requirement.dismissed')}: ${one.dismissed})`;
    return `**${text(one.id)}** ${text(joined(' ', textOf(one), dismissed))}`;
  });
  const head = [c('scenario'), c('priority'), c('requirements'), c('plan.channel'), c('plan.effect')];
  const rows = itemsOf(state).map((item) => [
    item.id,
    item.priority,
    item.covers.join(', '),
    item.channel ?? '',
    item.effect,
  ]);
  const left = state.round.notCovered.map(({ requirement, reason }) => `**${text(requirement)}** ${text(reason)}`);
  return blocks(
    section(2, text(c('requirements')), bullets(requirements) || text(c('headline.no-requirements'))),
    section(
      2,
      text(c('scenarios')),
      table(
        head.map(text),
        rows.map((cells) => cells.map(text)),
      ),
    ),
    section(2, text(c('not-covered')), bullets(left)),
  );
}
