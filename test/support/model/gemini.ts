import { sendEvents, textOf } from './stream.ts';

function callOf(answer, tools) {
  if (answer.shell) return ['run_shell_command', { command: answer.shell }];
  if (answer.qa) return [`mcp_qa_${answer.qa}`, answer.input ?? {}];
  if (answer.write) return ['write_file', { file_path: answer.write, content: answer.content }];
  if (answer.agent) return ['invoke_agent', { agent_name: answer.agent, prompt: answer.prompt }];
  // A subagent ends by a call.
  if (answer.say && tools.includes('complete_task')) return ['complete_task', { result: answer.say }];
  return [answer.tool, answer.input];
}

export const gemini = {
  path: /^\/v1beta\/models\/.*enerateContent/,
  read({ systemInstruction, contents, tools = [] }) {
    const parts = contents.filter(({ role }) => role === 'user').flatMap((content) => content.parts);
    const results = parts.flatMap((part) => part.functionResponse?.response ?? []);
    return {
      system: textOf(systemInstruction?.parts),
      prompt: textOf(parts),
      results: results.map((result) => result.output ?? JSON.stringify(result)),
      tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    };
  },
  write(response, { answer, tokens, turn, url }) {
    const [name, args] = callOf(answer, turn.tools);
    const parts = [name ? { functionCall: { name, args } } : { text: answer.say }];
    const reply = {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: tokens.input,
        cachedContentTokenCount: tokens.cached,
        candidatesTokenCount: tokens.output - 5,
        thoughtsTokenCount: 5,
        totalTokenCount: tokens.input + tokens.output,
      },
    };
    if (url.includes('stream')) sendEvents(response, [reply]);
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  },
};
