import type { Limits } from '../../harness/launch.ts';
import type { RoleEnding } from '../../session/role-events.ts';

/** What one `qa run` may use, over all its roles. */
export class Budget {
  private readonly started = performance.now();
  tokens = 0;
  usd?: number;

  constructor(private readonly limits: Limits) {}

  spend({ tokens, usd }: Pick<RoleEnding, 'tokens' | 'usd'>): void {
    this.tokens += tokens;
    if (usd !== undefined) this.usd = (this.usd ?? 0) + usd;
  }

  /** What is left for each of `count` roles that run at once. */
  left(count = 1): Limits {
    const { ms, tokens, usd } = this.limits;
    return {
      ms: ms && ms - (performance.now() - this.started),
      tokens: tokens && (tokens - this.tokens) / count,
      usd: usd && (usd - (this.usd ?? 0)) / count,
    };
  }
}
