import { parseRequest } from '../request.ts';
import type { Step } from '../step.ts';
import { Refusal } from '../yaml/problems.ts';

const MISSING: Record<string, string> = {
  anchor: 'Add anchor: TARGET, something that shows that the right page has loaded, such as its heading.',
  with: 'Add with: and the value. Empty text is written "".',
  to: 'Add to: TARGET.',
};

export const missingOption = (key: string): string => MISSING[key] ?? `Add ${key}.`;

/** Refuses options that contradict each other or could never fail. Gives the step in its one proper form. */
export function checkStep(step: Step): Step {
  const empty = ['text', 'stdout', 'status', 'state'].find((key) => {
    const value: unknown = step[key as keyof Step];
    return Array.isArray(value) && !value.length;
  });
  if (empty) throw new Refusal(`${empty} is an empty list, which checks nothing`, 'Give it a value, or remove it.');
  if ('inert' in step && step.inert && ('sends' in step || 'download' in step || 'dialog' in step)) {
    throw new Refusal('inert says that nothing happens, yet the step expects an effect', 'Remove one of the two.');
  }
  if (
    step.kind === 'a11y' &&
    !/^(?:wcag ?2?\.?[012]? ?)?a{1,3}$|^(?:minor|moderate|serious|critical)$|\{\{/i.test(step.subject)
  ) {
    throw new Refusal(
      `a11y cannot be "${step.subject}"`,
      'Use A, AA or AAA; or the least impact that fails: minor, moderate, serious or critical.',
    );
  }
  if (step.kind === 'api') checkBody(step);
  return step.kind === 'api' || step.kind === 'stub' ? withStatusApart(step) : step;
}

function checkBody(step: Step<'api'>): void {
  const bodies = ['body', 'form', 'multipart', 'raw'].filter((key) => key in step);
  if (bodies.length > 1) throw new Refusal(`${bodies.join(' and ')} are two bodies for one request`, 'Keep one.');
}

/** `api: POST /carts 201` is `status: 201`, as in `sends`. In a query, the number may be a part of the text. */
function withStatusApart(step: Step<'api' | 'stub'>): Step {
  if (step.subject.startsWith('{{')) return step;
  const { method, path, status } = parseRequest(step.subject);
  if (status === undefined) return step;
  if (path.includes('?') || step.status !== undefined) {
    const remedy = `For a status, write status: ${status} on its own. For a space in the path, write %20.`;
    throw new Refusal(`${status} at the end of the request could be a status or a part of the path`, remedy);
  }
  return { ...step, subject: `${method} ${path}`, status };
}
