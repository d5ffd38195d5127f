import { parse, stringify } from 'yaml';
import { SHOP_FILES } from './shop.ts';

// What a scripted model sends to complete a round of the shop's coupon task.

export const TASK = 'tasks/shop-7.md';

/** The recorded scenarios that cover these requirements. */
export function scenariosFor(ids = ['FR-1', 'FR-2', 'FR-3', 'FR-4']) {
  const file = parse(SHOP_FILES['scenarios/coupons.qa.yaml']);
  // Steps that must pass get time for a busy machine. The failing one reads the API, and so does not wait.
  const scenarios = file.scenarios.filter(({ covers }) => ids.includes(covers));
  const once = scenarios.find(({ id }) => id === 'coupon-once');
  if (once) once.steps = once.steps.filter((step) => !step.see);
  return stringify({ ...file, defaults: { ...file.defaults, timeout: '2m' }, scenarios });
}

const WORDS = {
  status: 'not-confirmed',
  priority: 'Critical',
  channel: 'api',
  title: 'Cart: a coupon lowers the total again each time that it is sent',
};

/** The `qa submit` document that a reply asks for, with its blanks filled in. Nothing if it asks for none. */
export function filledTemplate(reply) {
  const [, after] = reply.split('Fill in what applies, for `qa submit -`:\n').slice(-2);
  if (!after) return undefined;
  const lines = after.split('\n');
  const end = lines.findIndex((line) => !/^(?:[\w-]+:(?: |$)| {2}- )/.test(line));
  const template = parse(lines.slice(0, end < 0 ? undefined : end).join('\n'));
  const fill = (key, value) => (/^<.*…>$/.test(value) ? (WORDS[key] ?? 'Scripted words.') : value);
  return JSON.stringify(template, fill);
}

export const roleOf = ({ prompt }) => /You are Proofmark's ([\w-]+)/.exec(prompt)?.[1];

/** Plays whichever role its prompt names under `qa run`, through the MCP tools. */
export function playRole(turn) {
  const { prompt, results } = turn;
  const by = roleOf(turn);
  if (by === 'qa-manual' && results.length === 0 && prompt.includes('Due: scenarios')) {
    const ids = /Due: scenarios that settle (.*)\./.exec(prompt)[1].split(', ');
    return { by, qa: 'do', input: { text: scenariosFor(ids) } };
  }
  const text = results.length < 6 && filledTemplate(results.at(-1) ?? prompt);
  return text ? { by, qa: 'submit', input: { text } } : { by, say: 'Done.' };
}
