// A preload (`node --require`) that counts each change of a file below FAIL_BELOW, and fails change number FAIL_AT.
// FAIL_HOW=kill ends the process there. FAIL_HOW=full fills the disk: from there on nothing that needs space works.
// Either way half of the interrupted data arrives. FAIL_LOG names a file that gets one line for each change.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { resolve } = require('node:path');

const { FAIL_BELOW, FAIL_AT, FAIL_HOW, FAIL_LOG } = process.env;
const real = { ...fs };
const log = FAIL_LOG && real.openSync(FAIL_LOG, 'a');
const opened = new Map();
let count = 0;
let nested = false;

const DATA = ['write', 'writeFile', 'appendFile'];
const FREES_SPACE = ['rm', 'rmdir', 'unlink'];
const TWO_PATHS = ['rename', 'copyFile', 'link', 'symlink'];

function leaveHalf(name, [target, data]) {
  if (!DATA.includes(name) || !(typeof data === 'string' || ArrayBuffer.isView(data))) return;
  const bytes = Buffer.from(data);
  real[`${name}Sync`](target, bytes.subarray(0, bytes.length >> 1));
}

/** The error that this call must end in, if any. */
function failure(name, args) {
  const target = args[TWO_PATHS.includes(name) ? 1 : 0];
  const path = typeof target === 'number' ? opened.get(target) : resolve(String(target));
  if (!path?.startsWith(FAIL_BELOW)) return undefined;
  const exists = real.existsSync(path);
  if ((name === 'mkdir' && exists) || (FREES_SPACE.includes(name) && !exists)) return undefined;
  count++;
  if (log) real.writeSync(log, `${name} ${path.slice(FAIL_BELOW.length)}\n`);
  if (!(count >= Number(FAIL_AT))) return undefined;
  if (count === Number(FAIL_AT)) leaveHalf(name, args);
  if (FAIL_HOW === 'kill') process.kill(process.pid, 'SIGKILL');
  if (FREES_SPACE.includes(name)) return undefined;
  return Object.assign(new Error(`ENOSPC: no space left on device, ${name} '${path}'`), { code: 'ENOSPC' });
}

/** Node builds some of these functions from others; only the outer call counts. */
function watched(name, call, fail) {
  return (...args) => {
    if (nested) return call(...args);
    nested = true;
    try {
      const error = failure(name, args);
      return error ? fail(error, args) : call(...args);
    } finally {
      nested = false;
    }
  };
}

for (const name of [...DATA, ...FREES_SPACE, ...TWO_PATHS, 'mkdir']) {
  fs[`${name}Sync`] = watched(name, real[`${name}Sync`], (error) => {
    throw error;
  });
  fs[name] = watched(name, real[name], (error, args) => process.nextTick(args.at(-1), error));
  if (fs.promises[name]) fs.promises[name] = watched(name, fs.promises[name], (error) => Promise.reject(error));
}
// What a process wrote outlives it without a flush, and a busy disk makes each one slow.
fs.fsyncSync = () => {};
fs.openSync = (path, ...rest) => {
  const descriptor = real.openSync(path, ...rest);
  opened.set(descriptor, resolve(String(path)));
  return descriptor;
};
fs.closeSync = (descriptor) => {
  opened.delete(descriptor);
  real.closeSync(descriptor);
};
syncBuiltinESMExports();
