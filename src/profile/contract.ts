import { CONTRACT } from './schema.ts';

/** What each contract brought to the profile, in a few words. */
const NEW_IN_CONTRACT: Record<number, string> = {
  1: 'environments with a start command and a build probe, and shared actors, fixtures, flows and targets',
};

/** What to say first about a profile on an older contract. It still works. */
export function contractNotices(contract: number): string[] {
  if (contract >= CONTRACT) return [];
  const news = Object.entries(NEW_IN_CONTRACT).filter(([number]) => Number(number) > contract);
  const list = news.map(([, what]) => what).join('; ');
  return [
    `The profile is on contract ${contract}. New in contract ${CONTRACT}: ${list}. Set contract: ${CONTRACT} in it once you have looked.`,
  ];
}
