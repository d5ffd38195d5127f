// The program that users run. It loads the engine only for a command that the daemon does not serve.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { callDaemon, stopDaemon } from '../daemon/call.ts';
import { HOSTED } from '../daemon/hosted.ts';
import { SERVE } from '../daemon/protocol.ts';
import { finish, readStdin } from './streams.ts';

const engine = (): Promise<typeof import('./main.ts')> => import(pathToFileURL(join(__dirname, 'main.js')).href);

async function start(argv: string[]): Promise<void> {
  const [name = '', root = ''] = argv;
  if (name === SERVE) return (await engine()).daemon(root);
  if (!argv.includes('--help') && !argv.includes('-h')) {
    if (name === 'mcp') return (await engine()).mcp();
    if (name === 'stop') return finish(await stopDaemon(argv.includes('--json')));
    const printed = HOSTED.has(name) && !process.env.QA_NO_HOST && (await callDaemon(__filename, argv, readStdin));
    if (printed) return finish(printed);
  }
  return (await engine()).main(argv);
}

function crash(error: unknown): void {
  const cause = error instanceof Error ? (process.env.QA_DEBUG ? error.stack : error.message) : String(error);
  const [message, next] = [`Proofmark failed: ${cause}`, 'Repeat it with QA_DEBUG=1, and report the trace.'];
  const json = process.argv.includes('--json') && `${JSON.stringify({ error: { code: 'fault', message, next } })}\n`;
  finish({ exit: 4, stdout: json || '', stderr: json ? '' : `${message}\n${next}\n` });
}

// Node's own exit code for a crash is 1, which would read as a failed test.
process.on('uncaughtException', crash);
start(process.argv.slice(2)).catch(crash);
