import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Source } from '../../model/results.ts';
import type { Step } from '../../scenario/step.ts';
import { digest } from '../../support/digest.ts';
import { isHelperName } from './library.ts';
import { Unexportable } from './values.ts';

/** A step, or an actor, that keeps its scenario from being exported. */
export interface Refusal {
  source: Source;
  reason: string;
}

const TAKEN =
  /^(run|data|actor|self|row|page|scope|test|base|browser|context|request|playwright|use|reply\d*|output\d*|before\d*|after\d*|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|var|void|while|with|yield|\d.*|)$/;

/** What the tests of one spec share: actors, fixtures and files. */
export class SpecParts {
  /** The code of each, by its name in the spec. */
  readonly actors = new Map<string, { type: string; code: string }>();
  readonly fixtures = new Map<string, string>();
  /** By the path relative to the spec. */
  readonly files = new Map<string, Buffer>();
  readonly refusals: Refusal[] = [];

  /** Without a `root`, files are not read. */
  constructor(private readonly root?: string) {}

  /** The name of a definition. Two scenarios may say different things under one name; the second gets a number. */
  nameFor(wanted: string, isSame: (name: string) => boolean): string {
    const base =
      TAKEN.test(wanted) || isHelperName(wanted) ? `the${wanted.charAt(0).toUpperCase()}${wanted.slice(1)}` : wanted;
    for (let number = 1; ; number++) {
      const name = number > 1 ? `${base}${number}` : base;
      if (!(this.actors.has(name) || this.fixtures.has(name)) || isSame(name)) return name;
    }
  }

  /** Takes a file that a step names. It keeps its name, in a folder that its content names. */
  addFile(name: string, { source }: Step): string {
    if (this.root === undefined) return name;
    let bytes: Buffer;
    try {
      bytes = readFileSync(resolve(this.root, dirname(source.file), name));
    } catch {
      throw new Unexportable(`there is no file ${name}`);
    }
    const path = `files/${digest(bytes, 8)}/${basename(name)}`;
    this.files.set(path, bytes);
    return path;
  }
}
