import { digest } from '../../support/digest.ts';

const PROPOSAL = '.new.png';

const taken = new WeakMap<object, string[]>();

/** Where a picture waits for approval. */
export const proposalOf = (baseline: string): string => baseline.replace(/\.png$/, PROPOSAL);

/** The baseline that a waiting picture would become; nothing for any other file. */
export const baselineOf = (file: string): string | undefined =>
  file.endsWith(PROPOSAL) ? `${file.slice(0, -PROPOSAL.length)}.png` : undefined;

/** Named after the scenario, its matrix row and the target, so that adding a step keeps it. `tab` counts repeats. */
export function baselineName(tab: object, target: string, stepName: string): string {
  const scenario = stepName.replace(/-[a-z]+-\d+$/, '');
  const words = target
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  const short = words.length > 60 ? `${words.slice(0, 50)}-${digest(target, 8)}` : words;
  const earlier = taken.get(tab) ?? [];
  const repeats = scenario === 'live' ? 0 : earlier.filter((name) => name === short).length;
  taken.set(tab, [...earlier, short]);
  return `${scenario}.${short}${repeats > 0 ? `.${repeats + 1}` : ''}.png`;
}
