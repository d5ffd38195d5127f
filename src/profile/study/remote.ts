import { spawnSync } from 'node:child_process';
import type { Repository } from './repository.ts';

/** The forge behind the git remote. `kind` is missing where its name does not tell. */
export interface Remote {
  kind?: 'github' | 'gitlab' | 'gitea' | 'forgejo';
  url: string;
  project: string;
}

export function studyRemote(repository: Repository): Remote | undefined {
  const git = spawnSync('git', ['config', '--get-regexp', String.raw`^remote\..*\.url$`], {
    cwd: repository.root,
    encoding: 'utf8',
  });
  const lines = (git.stdout ?? '').split('\n');
  const address = (lines.find((line) => line.startsWith('remote.origin.')) ?? lines[0])?.split(' ')[1] ?? '';
  // A login in the address is dropped here, and so never reaches the profile.
  const [, scheme, host, port = '', project] =
    /^(?:(\w+):\/\/)?(?:[^/]*@)?([\w.-]+)(:\d+(?=\/))?[:/]([\w.-]+(?:\/[\w.-]+?)+)(?:\.git)?\/?$/.exec(address) ?? [];
  if (!host || !project || scheme === 'file' || !address.includes(':')) return undefined;
  const url = scheme?.startsWith('http') ? `${scheme}://${host}${port}` : `https://${host}`;
  return { kind: kindOf(host, repository), url, project };
}

function kindOf(host: string, repository: Repository): Remote['kind'] {
  if (host === 'codeberg.org') return 'forgejo';
  const named = (['github', 'gitlab', 'gitea', 'forgejo'] as const).find((kind) => host.includes(kind));
  const marks = { '.forgejo': 'forgejo', '.gitea': 'gitea', '.gitlab-ci.yml': 'gitlab' } as const;
  return named ?? Object.entries(marks).find(([path]) => repository.first(path))?.[1];
}
