/** The folders of `src`, top to bottom. A folder imports only those that stand after it. */
const order = [
  ['cli', 'mcp', 'daemon'],
  ['commands'],
  ['pipeline'],
  ['learning', 'automation', 'report'],
  ['session'],
  ['runner'],
  ['harness', 'tracker', 'tms', 'logs'],
  ['profile', 'scenario'],
  ['model', 'secrets', 'support'],
].flat();

module.exports = {
  forbidden: [
    ...order.slice(1).map((folder, index) => ({
      name: `${folder}-imports-downward`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { path: `^src/(${order.slice(0, index + 1).join('|')})/` },
    })),
    { name: 'resolves', severity: 'error', from: {}, to: { couldNotResolve: true, path: '^\\.[^?]*$' } },
  ],
  options: { parser: 'swc', doNotFollow: { path: 'node_modules' }, exclude: 'node_modules' },
};
