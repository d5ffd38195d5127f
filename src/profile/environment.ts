import { suggestion } from '../scenario/spelling.ts';
import { QaError } from '../support/errors.ts';
import type { Project } from './project.ts';
import { type EnvironmentSettings, isWebAddress } from './sections/environments.ts';

/** Where a run goes. It has no name where `--base-url` is not one of the profile's. */
export type Environment = EnvironmentSettings & { name?: string };

/**
 * The environment that the flags name, else the preferred one, else the first. A base URL keeps the rules of the
 * environment at its origin. At an origin that the profile does not know, it keeps only the build probe.
 */
export function chooseEnvironment(
  { profile, hasProfile }: Project,
  flags: { baseUrl?: string; environment?: string },
): Environment {
  const all = Object.entries(profile.environments === 'none' ? {} : profile.environments).map(([name, settings]) => ({
    name,
    ...settings,
  }));
  const asked = all.find(({ name }) => name === flags.environment);
  if (flags.environment !== undefined && !asked) {
    const remedy = suggestion(
      flags.environment,
      all.map(({ name }) => name),
      'Or add it under environments in the profile.',
    );
    throw new QaError('unknown-environment', `The profile has no environment "${flags.environment}".`, remedy);
  }
  const usual = asked ?? all.find(({ name }) => name === profile.prefer) ?? all[0];
  if (flags.baseUrl === undefined) {
    if (usual) return usual;
    const remedy = hasProfile ? 'add one under environments in .qa/profile.yaml' : 'run `qa init` to write a profile';
    throw new QaError('no-environment', 'There is no address to test.', `Give --base-url URL, or ${remedy}.`);
  }
  const url = checkedBaseUrl(flags.baseUrl);
  const atOrigin = all.filter((known) => new URL(known.url).origin === new URL(url).origin);
  const same = atOrigin.find((known) => known.url.replace(/\/+$/, '') === url.replace(/\/+$/, ''));
  if (same && !asked) return same;
  const rules = asked ?? atOrigin.find(({ writes }) => writes === 'deny') ?? atOrigin[0];
  if (rules) return { ...rules, url, start: atOrigin.includes(rules) ? rules.start : undefined };
  return { url, origins: [], writes: 'allow', build: usual?.build };
}

export function checkedBaseUrl(url: string): string {
  if (isWebAddress(url)) return url;
  const example = isWebAddress(`http://${url}`) && !url.includes('://') ? `http://${url}` : 'http://127.0.0.1:3000';
  throw new QaError(
    'bad-base-url',
    `--base-url: "${url}" is not an http or https address without a login.`,
    `Write it like ${example}.`,
  );
}
