import { setTimeout as delay } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { printable } from '../commands/dispatch.ts';
import type { RoleName } from '../harness/harness.ts';
import { ACCESS, TOOLS } from '../harness/roles.ts';
import { isConfined } from '../pipeline/roles.ts';
import { Masker } from '../secrets/masker.ts';
import { Host } from '../support/host.ts';
import { packageVersion } from '../support/package.ts';
import type { Env } from '../support/paths.ts';
import { type Answer, callTool, type Door } from './call.ts';
import { toolList } from './tools.ts';

const INSTRUCTIONS =
  'Tests a task against the running application. Begin with start, unless you have a brief; each reply ends with what is due. ' +
  'Where a reply names `qa do -` or `qa submit -`, call that tool with the YAML as text.';

/** A chat gets every tool. A process that was started for a role gets that role's, and opens no round beside its own. */
function accessOf(env: Env): Door['access'] {
  const { tools = TOOLS, commands } = ACCESS[env.QA_ROLE as RoleName] ?? {};
  return { tools: tools.filter((tool) => tool !== 'start' || !isConfined({ env })), commands };
}

/** Serves the commands on stdio until the client leaves. This process holds the live browser. */
export async function serveMcp(answer: Answer): Promise<void> {
  const access = accessOf(process.env);
  const shared = { cwd: process.cwd(), env: process.env, masker: new Masker(), host: new Host(), interactive: false };
  const server = new Server(
    { name: 'proofmark', version: packageVersion() },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: await toolList(access) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let count = 0;
    const progress = (line: string): void => {
      if (progressToken === undefined) return;
      const notice = { progressToken, progress: ++count, message: printable(line) };
      sendNotification({ method: 'notifications/progress', params: notice }).catch(() => undefined);
    };
    return callTool(params.name, params.arguments ?? {}, { ...shared, signal, progress }, { access, answer });
  });

  let ending = false;
  async function end(): Promise<void> {
    if (ending) return;
    ending = true;
    await server.close();
    await Promise.race([shared.host.release(), delay(10_000)]);
    process.exit(0);
  }
  process.stdin.on('end', end);
  process.stdout.on('error', end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
  await server.connect(new StdioServerTransport());
}
