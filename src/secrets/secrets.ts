/** Secret values by name. A value that was handed out is known to the masker. */
export interface Secrets {
  get(name: string): string | undefined;
}
