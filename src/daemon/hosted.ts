/** The commands that run in the daemon, because they use the live browser. The client reads only this list. */
export const HOSTED: ReadonlySet<string> = new Set(
  'start next do submit keep look shot open click fill see api'.split(' '),
);
