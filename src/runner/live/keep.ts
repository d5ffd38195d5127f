import type { StepResult } from '../../model/results.ts';
import { ANONYMOUS } from '../../scenario/definitions.ts';
import { isCheck, needsPage, savedBy } from '../../scenario/kinds.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { literal, namesIn } from '../../scenario/template.ts';
import { scenariosYaml } from '../../scenario/write.ts';
import { MASK, type Masker } from '../../secrets/masker.ts';
import { QaError } from '../../support/errors.ts';
import type { Json } from '../../support/json.ts';
import type { StageSetup } from '../stage.ts';
import type { Content } from '../steps/content.ts';
import { liftIds } from './lift-ids.ts';
import { liftNames } from './lift-names.ts';
import type { LiveEntry } from './live-run.ts';
import { rewrite } from './rewrite.ts';

/** A live step with what only memory holds of it. */
export interface Done {
  entry: LiveEntry;
  /** Its reply, unmasked. */
  read?: Content;
  uid: string;
  /** The path of its actor's page before it. */
  page?: string;
}

/** A step on its way into a scenario. */
export interface Draft {
  number: number;
  step: Step;
  result: StepResult;
  read?: Content;
}

export interface KeepRequest {
  id: string;
  from: number;
  to?: number;
  covers?: string[];
  effect?: string;
}

export interface Kept {
  /** A whole scenario file. */
  yaml: string;
  /** What was changed or left out. */
  notes: string[];
}

/** A wrong guess on the way is left out. A failure at the end is what the scenario is there to show. */
function chosen({ from, to }: KeepRequest, done: Done[], notes: string[]): Done[] {
  if (from < 1 || from > (to ?? done.length) || (to ?? from) > done.length) {
    const there = done.length > 0 ? `The live steps are 1 to ${done.length}.` : 'There are no live steps yet.';
    throw new QaError('bad-call', `There are no live steps from ${from}${to ? ` to ${to}` : ''}.`, there);
  }
  const range = done.slice(from - 1, to);
  return range.filter(({ entry: { number, result } }, index) => {
    const acted = result.kind !== 'api' && result.requests.some(({ write }) => write);
    const kept = result.outcome !== 'blocked' && (result.outcome !== 'fail' || acted || index === range.length - 1);
    if (!kept) notes.push(`Step ${number} is left out: it ${result.outcome === 'fail' ? 'failed' : 'was blocked'}.`);
    return kept;
  });
}

/** A scenario starts with no page, so each actor first opens the one that it had. */
function draftsOf(done: Done[]): Draft[] {
  const onPage = new Set<string | undefined>();
  return done.flatMap(({ entry: { number, step, result }, read, uid, page }) => {
    const own = rewrite({ ...step, as: result.as }, (leaf) =>
      typeof leaf === 'string' ? leaf.replaceAll(uid, '{{uid}}') : leaf,
    );
    const draft = { number, step: own.kind === 'api' ? { ...own, show: undefined } : own, result, read };
    if (!needsPage(step) || onPage.has(result.as)) return [draft];
    onPage.add(result.as);
    if (step.kind === 'open' || !page) return [draft];
    const open: Step = {
      kind: 'open',
      subject: literal(page).replaceAll(uid, '{{uid}}'),
      as: result.as,
      source: step.source,
    };
    return [{ number, step: open, result: { ...result, requests: [], effects: [] } }, draft];
  });
}

/** What was masked has no value to keep, and becomes a secret to be set. */
function withSecrets(step: Step, notes: string[]): Step {
  return rewrite(step, (leaf, field, key) => {
    const sent = ['with', 'body', 'form', 'multipart', 'headers', 'raw', 'subject'].includes(field);
    if (!sent || typeof leaf !== 'string' || !leaf.includes(MASK)) return leaf;
    const name = (key === 'with' ? 'password' : key === field ? 'token' : key).toUpperCase().replace(/\W/g, '_');
    notes.push(`A secret value is now {{secret.${name}}}: set ${name}, or name the right secret.`);
    return leaf.replaceAll(MASK, `{{secret.${name}}}`);
  });
}

/** Variables that the kept steps use and do not save. */
function varsFor(data: unknown, saved: Set<string>, { scope }: StageSetup, masker: Masker): Record<string, Json> {
  const vars: Record<string, Json> = {};
  for (const wanted = namesIn(data); wanted.length > 0; ) {
    const name = wanted.pop() as string;
    if (name === 'uid' || saved.has(name) || name in vars) continue;
    const value = scope.declared?.[name] ?? scope.vars[name];
    if (value === undefined) continue;
    vars[name] = value === scope.declared?.[name] ? value : masker.json(value);
    wanted.push(...namesIn(scope.declared?.[name]));
  }
  return vars;
}

/** Live steps as a scenario that can run again: it makes its own names, and uses the ids that it is given. */
export function keep(request: KeepRequest, done: Done[], setup: StageSetup, masker: Masker): Kept {
  const notes: string[] = [];
  const taken = new Set([...Object.keys({ ...setup.scope.vars, ...setup.scope.declared }), 'today']);
  const drafts = liftNames(liftIds(draftsOf(chosen(request, done, notes)), taken, notes), notes);
  const as = drafts[0]?.step.as;
  const steps = drafts.map(({ step }) => withSecrets({ ...step, as: step.as === as ? undefined : step.as }, notes));
  const [first] = steps;
  if (!first || !steps.some(isCheck)) {
    const next = 'Check the result first, such as with `qa see` or `qa api`, then keep again.';
    throw new QaError('no-check', `The steps from ${request.from} hold no check, so they could never fail.`, next);
  }
  const cast = new Set([as, ...steps.flatMap((step) => [step.as, step.kind === 'absent' ? step.control : undefined])]);
  const actors = Object.fromEntries(Object.entries(setup.actors).filter(([name]) => cast.has(name)));
  const vars = varsFor([steps, actors], new Set(steps.flatMap(savedBy)), setup, masker);
  for (const name of Object.keys(vars).filter((name) => setup.scope.declared?.[name] === undefined)) {
    notes.push(
      `{{${name}}} was saved before step ${request.from}, and keeps today's value. Keep from an earlier step to make it anew.`,
    );
  }
  const scenario: Scenario = {
    ...setup.settings,
    id: request.id,
    source: first.source,
    covers: request.covers ?? [],
    effect: request.effect,
    priority: 'Major',
    as: as === ANONYMOUS ? undefined : as,
    actors,
    fixtures: [],
    vars,
    given: [],
    steps,
    cleanup: [],
    unchanged: [],
  };
  return { yaml: scenariosYaml([scenario]), notes: [...new Set(notes)] };
}
