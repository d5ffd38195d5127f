/** The commands that run in the daemon, because they use the live browser. The client reads only this list. */
export const HOSTED: ReadonlySet<string> = new Set(
  `start next do submit keep look shot open click fill see api select tick uncheck press type hover dblclick drag scroll
  upload reload back tab offline stub clock absent missing url eval logs a11y looks judge`.split(/\s+/),
);
