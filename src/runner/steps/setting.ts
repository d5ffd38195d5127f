import type { Json } from '../../support/json.ts';
import type { StepContext } from '../browser/driver.ts';
import type { RunOptions } from '../options.ts';
import type { Trace } from '../trace.ts';

/** What a step that needs no page is given. */
export interface Setting extends StepContext {
  options: RunOptions;
  trace: Trace;
  live: boolean;
  /** Is told the whole of what the step read, unmasked. */
  read(content: { text: string; json: () => Json | undefined }): void;
}
