import type { StepKind } from '../step.ts';

// Words that other tools use. Where one can mean only one of ours, a live batch takes it; elsewhere it is a hint.

export const KIND_OF_WORD: ReadonlyMap<string, StepKind> = new Map(
  Object.entries({
    goto: 'open',
    visit: 'open',
    navigate: 'open',
    request: 'api',
    doubleclick: 'dblclick',
    refresh: 'reload',
    evaluate: 'eval',
  } as const),
);

const OPTION_OF_WORD: Partial<Record<StepKind, Record<string, string>>> = {
  fill: { value: 'with', text: 'with' },
  type: { value: 'with', text: 'with' },
  select: { value: 'with', option: 'with' },
  upload: { file: 'with', files: 'with' },
  see: { contains: 'text' },
  eval: { equals: 'is' },
};

export function optionOfWord(kind: StepKind, word: string): string | undefined {
  const words = { timeout: 'within', ...OPTION_OF_WORD[kind] };
  return new Map(Object.entries(words)).get(word);
}

const WAITING = 'No step waits by itself. Use a check: see polls until it holds, and within: 10s gives it longer.';
const CHECKING = 'State a check as a step of its own, such as see: TARGET with text:, or api: with status: and json:.';

export const ADVICE: ReadonlyMap<string, string> = new Map(
  Object.entries({
    wait: WAITING,
    sleep: WAITING,
    waitFor: WAITING,
    expect: CHECKING,
    assert: CHECKING,
    verify: CHECKING,
    look: '`look: true` or `look: TARGET` takes no options, and only follows a live step. Otherwise run `qa look`.',
    shot: 'A picture is no step: run `qa shot`. For a claim that needs an eye, use judge.',
    screenshot: 'A picture is no step: run `qa shot`. For a claim that needs an eye, use judge.',
    query: 'Put the query in the path: GET /items?page=2.',
    note: 'Write a remark as a comment, after "# ".',
  }),
);
