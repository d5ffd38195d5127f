import type { Project } from '../../profile/project.ts';
import { probe } from '../../runner/http/probe.ts';
import type { Build } from '../../session/events.ts';
import { digest } from '../../support/digest.ts';
import { oneLine } from '../../support/text.ts';
import type { Caller } from '../part.ts';
import type { Startable } from './application.ts';
import { treeHash } from './tree-hash.ts';

const isLocal = (url: string): boolean =>
  /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(url).hostname);

/** A reply as a short name: the one value of `{"version":"1.2"}`, a short text as it is, else a hash. */
function shortName(reply: string): string {
  const text = oneLine(/^\s*\{\s*"[^"]*"\s*:\s*"([^"]*)"\s*\}\s*$/.exec(reply)?.[1] ?? reply);
  return /^[\w .+:-]{1,48}$/.test(text) ? text : digest(reply, 12);
}

/** What the profile's probe answers now. */
export async function probeBuild(
  environment: Startable,
  { masker }: Pick<Caller, 'masker'>,
): Promise<string | undefined> {
  if (!environment.build) return undefined;
  const reply = await probe(environment, environment.build);
  // A login page would give every build the same name.
  return 'error' in reply || reply.status >= 300 || reply.movedTo ? undefined : masker.text(shortName(reply.text));
}

/** Tells builds apart: by the name given, else by the probe and, for an application on this machine, the working tree. */
export async function fingerprint(
  project: Project,
  environment: Startable,
  caller: Pick<Caller, 'masker' | 'env'>,
  given?: string,
): Promise<Build> {
  const [first, tree] = await Promise.all([
    probeBuild(environment, caller),
    !given && isLocal(environment.url) ? treeHash(project, caller.env) : undefined,
  ]);
  // A reply that holds a clock or a counter names no build.
  const steady = first === (await probeBuild(environment, caller)) ? first : undefined;
  if (given) return { id: given, given: true, probe: steady };
  return { id: [steady, tree].filter(Boolean).join('+') || undefined, probe: steady, tree };
}
