/** The build turns `./x.ts?script` into the text of that module, bundled to run in a browser page. */
declare module '*?script' {
  const script: string;
  export default script;
}
