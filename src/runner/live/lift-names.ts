import { isMap } from '../../scenario/compare.ts';
import type { Json } from '../../support/json.ts';
import type { Draft } from './keep.ts';
import { replaceWords, rewrite } from './rewrite.ts';

/** Fields that an application may refuse to see twice. */
const NAMING = /(name|title|e-?mail|login|slug|sku|label)\b/i;
/** Writes that make nothing, and need their words as they are. */
const NOT_CREATING = /log-?in|sign-?in|session|auth|token|search|query|invit|collaborator|member|reset|forgot/i;

const creates = ({ result }: Draft): boolean =>
  result.requests.some(
    ({ method, path, status = 500 }) => method === 'POST' && status < 400 && !NOT_CREATING.test(path),
  );

function namesIn(value: Json | undefined): string[] {
  if (!isMap(value)) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === 'string' && NAMING.test(key) ? [item] : namesIn(item),
  );
}

/** The names that this step gives to something new: those that it sends, or those typed for a form that is sent later. */
function namesGiven(draft: Draft, later: Draft[]): string[] {
  const { step } = draft;
  if (step.kind === 'api') return creates(draft) ? namesIn(step.body ?? step.form ?? step.multipart) : [];
  if (step.kind !== 'fill' && step.kind !== 'type') return [];
  const sending = later.find(({ step, result }) => step.kind === 'open' || result.requests.some(({ write }) => write));
  return NAMING.test(step.subject) && sending && sending.step.kind !== 'api' && creates(sending) ? [step.with] : [];
}

/** Text whose exact form may be what is tested: very short or long, with markup, or with space around it. */
const isOrdinary = (name: string): boolean => /^[\p{L}\d][\p{L}\d _.@+-]{1,48}[\p{L}\d]$/u.test(name);

const unique = (name: string): string => name.replace(/(?=@)|$/, name.includes(' ') ? ' {{uid}}' : '-{{uid}}');

/** Gives each created name a `{{uid}}` wherever it is used, so that a replay makes its own. */
export function liftNames(drafts: Draft[], notes: string[]): Draft[] {
  const given = drafts.flatMap((draft, index) => {
    const known = (name: string): boolean =>
      drafts.slice(0, index).some(({ read }) => read?.text.includes(`"${name}"`));
    return namesGiven(draft, drafts.slice(index + 1)).filter((name) => isOrdinary(name) && !known(name));
  });
  const names = new Map(given.map((name) => [name, unique(name)]));
  for (const [name, lifted] of names) notes.push(`"${name}" is now "${lifted}".`);
  return drafts.map((draft) => ({
    ...draft,
    step: rewrite(draft.step, (leaf, field) => {
      if (typeof leaf !== 'string') return leaf;
      const { kind } = draft.step;
      const address = field === 'sends' || (field === 'subject' && ['api', 'open', 'url'].includes(kind));
      return address ? replaceWords(leaf, inAddress(names)) : replaceWords(leaf, names);
    }),
  }));
}

const inAddress = (names: Map<string, string>): Map<string, string> =>
  new Map([
    ...names,
    ...[...names].map(([name, lifted]): [string, string] => [encodeURI(name), lifted.replaceAll(' ', '%20')]),
  ]);
