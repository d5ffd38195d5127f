import { serve } from '../serve.ts';
import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { gemini } from './gemini.ts';
import { responses } from './responses.ts';

const APIS = [anthropic, responses, chat, gemini];

/**
 * A scripted model on loopback, in the four harnesses' APIs. It shows the plumbing, and nothing of how a model behaves.
 *
 * `script(turn)` gets `{ system, prompt, results, tools, raw }` and answers with one of `{ say }`, `{ shell }`,
 * `{ qa: tool, input }`, `{ write: path, content }`, `{ agent, prompt }`, `{ tool, input }` and `{ status }`. It may add
 * `context`, the input tokens to report, and `by`, a name under which the answer is listed in `served`.
 */
export async function startModel() {
  const model = { script: () => ({ say: 'Nothing to do.' }), served: [] };
  let count = 0;
  const server = await serve(async (request, response, raw) => {
    const api = APIS.find(({ path }) => request.method === 'POST' && path.test(request.url));
    if (!api) return response.writeHead(404, { 'content-type': 'application/json' }).end('{}');
    const body = JSON.parse(raw);
    const turn = { ...api.read(body), raw };
    const answer = await Promise.resolve(turn)
      .then(model.script)
      .catch((fault) => ({ say: `The script failed: ${fault.stack}` }));
    if (answer.status) {
      const error = {
        type: 'invalid_request_error',
        code: answer.status,
        message: 'The scripted model is out of order',
      };
      return response.writeHead(answer.status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
    }
    // No two requests cost the same, so a request that is counted twice or left out shows in the sums.
    const id = ++count;
    const tokens = { input: (answer.context ?? 1000) + 7 * id, cached: 100 + id, output: 20 + id };
    model.served.push({ by: answer.by, tokens, call: answer.say === undefined });
    api.write(response, { answer, tokens, id, turn, body, url: request.url });
  });
  return Object.assign(model, server);
}
