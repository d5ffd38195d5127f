/** Past these a file is refused. Each lies well above real use; docs/scenarios.md states them. */
export const LIMITS = {
  characters: 2_000_000,
  nesting: 64,
  /** Values in a file, with each alias written out. */
  values: 1_000_000,
  matrixRows: 1000,
  /** Steps in one list, with its flows written out. */
  steps: 5000,
  /** Requests that `times` sends at once. */
  times: 1000,
};
