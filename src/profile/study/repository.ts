import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { readText } from '../../support/files.ts';

interface Manifest {
  main?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const ENV_FILES = ['.env.example', '.env.sample', '.env', '.env.development', '.env.local'];

/** A project's files, for guessing. What cannot be read counts as empty. */
export class Repository {
  readonly manifest: Manifest;

  constructor(readonly root: string) {
    try {
      this.manifest = { ...JSON.parse(this.text('package.json')) };
    } catch {
      this.manifest = {};
    }
  }

  /** The first of these paths that is there. */
  first(...paths: string[]): string | undefined {
    return paths.find((path) => existsSync(join(this.root, path)));
  }

  /** The text of those files that are there, joined. */
  text(...paths: string[]): string {
    return paths
      .map((path) => {
        try {
          return readText(join(this.root, path));
        } catch {
          return '';
        }
      })
      .join('\n');
  }

  dependsOn(name: string): boolean {
    return name in { ...this.manifest.dependencies, ...this.manifest.devDependencies };
  }

  /** The variables of its `.env` files. */
  variables(): Record<string, string> {
    return parse(this.text(...ENV_FILES));
  }
}
