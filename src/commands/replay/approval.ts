import type { RunOptions } from '../../runner/options.ts';
import type { Context } from '../command.ts';

/** Asks the person at the terminal about each irreversible step, one at a time. With nobody there, none runs. */
export function approvalAtTerminal({ interactive, masker }: Context): RunOptions['approve'] {
  if (!interactive) return undefined;
  let asked: Promise<boolean> = Promise.resolve(false);
  return ({ source }) => {
    asked = asked.then(async () => {
      const { confirm } = await import('@clack/prompts');
      const message = `${source.file}:${source.line} cannot be undone: ${masker.text(source.text)}\nRun it?`;
      return (await confirm({ message, initialValue: false })) === true;
    });
    return asked;
  };
}
