import type { Repository } from './repository.ts';

export interface TestRunner {
  runner: string;
  dir: string;
}

/** The runner in which the project keeps tests of the running application. */
export function studyTestRunner(repository: Repository): TestRunner | undefined {
  const config = repository.first(...['ts', 'js', 'mjs', 'mts', 'cjs'].map((ending) => `playwright.config.${ending}`));
  if (config || repository.dependsOn('@playwright/test')) {
    const dir = config && /testDir:\s*['"`](?:\.\/)?([^'"`]+?)\/?['"`]/.exec(repository.text(config))?.[1];
    return { runner: 'playwright', dir: dir ?? repository.first('e2e', 'tests/e2e') ?? 'tests' };
  }
  if (repository.dependsOn('cypress')) return { runner: 'cypress', dir: 'cypress/e2e' };
  const python = repository.text('pyproject.toml', 'requirements.txt', 'requirements-dev.txt', 'setup.cfg', 'tox.ini');
  if (repository.first('pytest.ini', 'conftest.py', 'tests/conftest.py') || /\bpytest\b/.test(python)) {
    return { runner: 'pytest', dir: repository.first('tests', 'test') ?? 'tests' };
  }
  if (repository.first('src/test/java')) return { runner: 'junit', dir: 'src/test/java' };
  const runner = ['vitest', 'jest', 'mocha'].find((name) => repository.dependsOn(name));
  return runner ? { runner, dir: repository.first('test', 'tests', '__tests__') ?? 'test' } : undefined;
}
