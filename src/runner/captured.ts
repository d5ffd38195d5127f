import type { Masker } from '../secrets/masker.ts';
import { clip, PRINT_LIMIT } from '../support/text.ts';

/** Masking reads this far past the cut, so a secret that straddles the cut is still whole. */
const MARGIN = 32_000;

/** Text from the application as evidence keeps it: masked, then bounded, and saying so where it was cut. */
export function captured(text: string, masker: Masker, limit: number = PRINT_LIMIT): string {
  const masked = masker.text(text.slice(0, limit + MARGIN));
  const whole = text.length <= limit + MARGIN;
  // Text that masking shrank below the limit would show the end of the slice, which may be half a secret.
  const shown = masked.length > limit || whole ? masked : masker.text(text);
  if (shown.length <= limit) return shown;
  // A copy, because a slice keeps the whole of a large reply in memory.
  return `${Buffer.from(clip(shown, limit)).toString()} (cut: ${text.length.toLocaleString('en-US')} characters in all)`;
}
