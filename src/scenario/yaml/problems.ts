import { QaError } from '../../support/errors.ts';
import { clip } from '../../support/text.ts';

const SHOWN = 20;

interface Problem {
  file: string;
  line: number;
  cause: string;
  remedy: string;
}

/** What is wrong with one piece of a file. It names its line where that is not the line of the whole piece. */
export class Refusal extends QaError {
  constructor(
    cause: string,
    remedy: string,
    readonly line?: number,
  ) {
    super('bad-input', cause, remedy);
  }
}

/** Collects what is wrong with files that a user wrote, so that one refusal names it all. */
export class Problems {
  constructor(
    readonly file: string,
    private readonly found: Problem[] = [],
  ) {}

  /** The same collection, for another file. */
  in(file: string): Problems {
    return new Problems(file, this.found);
  }

  get count(): number {
    return this.found.length;
  }

  add(line: number, cause: string, remedy: string): void {
    this.found.push({ file: this.file, line, cause, remedy });
  }

  /** What `read` gives; a `QaError` from it becomes a problem on this line. */
  at<T>(line: number, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof QaError)) throw error;
      this.add((error instanceof Refusal && error.line) || line, error.message, error.next);
      return undefined;
    }
  }

  /** Throws one `QaError` with every problem, if there is any. */
  refuse(code: string): void {
    const files = [...new Set(this.found.map(({ file }) => file))];
    const distinct = [...new Map(this.found.map((problem) => [headline(problem), problem])).values()];
    const problems = distinct.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);
    const [first, second] = problems;
    if (!first) return;
    if (!second) throw new QaError(code, headline(first), clip(first.remedy, 2000));
    const entries = problems.slice(0, SHOWN).map((problem) => `${headline(problem)}\n  ${clip(problem.remedy, 600)}`);
    const more = problems.length > SHOWN ? [`… and ${problems.length - SHOWN} more`] : [];
    throw new QaError(
      code,
      [...entries, ...more].join('\n'),
      `Fix these ${problems.length} problems and repeat the command.`,
    );
  }
}

const headline = ({ file, line, cause }: Problem): string => `${file}${line ? `:${line}` : ''}  ${clip(cause, 400)}`;
