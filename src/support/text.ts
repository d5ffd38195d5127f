/** How much page or reply text is printed at once. */
export const PRINT_LIMIT = 4000;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** At most `limit` characters, ending in `…` where it was cut. Mask first: half a secret is not recognised. */
export const clip = (text: string, limit: number): string =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;

export const plural = (count: number, one: string, many: string = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;
