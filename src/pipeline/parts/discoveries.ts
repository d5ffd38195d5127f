import { type Part, submitKey, type Turn } from '../part.ts';
import { listOf, words } from './fields.ts';

const discoveries = submitKey({
  schema: listOf(words),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take: (texts) => texts.map((text) => ({ type: 'discovery', data: { text } })),
});

/** The discoveries of others that this lease has not been shown yet. */
export function unseenDiscoveries({ session, lease, caller }: Turn): string[] {
  const { discoveries } = session.state.round;
  if (!lease || discoveries.length === 0) return [];
  const shown = caller.host.hold(`live:${lease.id}:discoveries`, () => ({ count: 0, close: async () => undefined }));
  const unseen = discoveries.slice(shown.count).filter((one) => one.lease !== lease.id);
  shown.count = discoveries.length;
  return unseen.map(({ text }) => `Discovered by another executor: ${text}`);
}

/** What one executor learns about the application reaches the other. */
export const discoveriesPart: Part = {
  submit: { discoveries },
  brief: (role, { project }) =>
    role === 'qa-manual' && project.profile.executors === 2
      ? 'Another executor may work beside you. Use data of your own. Pass on what would save it time with `qa do - --discovery TEXT`.'
      : undefined,
};
