/** The build turns `./x.ts?raw` into the source of that file. */
declare module '*?raw' {
  const source: string;
  export default source;
}
