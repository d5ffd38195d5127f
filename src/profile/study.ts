import { isSecretName } from '../secrets/names.ts';
import { type Application, studyApplication } from './study/application.ts';
import { type Remote, studyRemote } from './study/remote.ts';
import { Repository } from './study/repository.ts';
import { studyTestRunner, type TestRunner } from './study/test-runner.ts';

/** What a repository's files suggest for its profile. */
export interface Study {
  application: Application;
  tests?: TestRunner;
  remote?: Remote;
  /** The names of the secrets in its `.env` files, never their values. */
  secretNames: string[];
}

/** Reads files and the git remote. It starts no application and calls no service. */
export function studyRepository(root: string): Study {
  const repository = new Repository(root);
  return {
    application: studyApplication(repository),
    tests: studyTestRunner(repository),
    remote: studyRemote(repository),
    secretNames: Object.keys(repository.variables()).filter(isSecretName),
  };
}
