import { sendEvents, textOf } from './stream.ts';

function callOf(answer) {
  if (answer.shell) return ['bash', { command: answer.shell, description: 'QA', timeout: 600_000 }];
  if (answer.qa) return [`qa_${answer.qa}`, answer.input ?? {}];
  if (answer.write) return ['write', { filePath: answer.write, content: answer.content }];
  if (answer.agent) return ['task', { description: 'QA', prompt: answer.prompt, subagent_type: answer.agent }];
  return [answer.tool, answer.input];
}

export const chat = {
  path: /^\/v1\/chat\/completions$/,
  read({ messages, tools = [] }) {
    const from = (role) => messages.filter((message) => message.role === role).map(({ content }) => textOf(content));
    return {
      system: from('system').join('\n'),
      prompt: from('user').join('\n'),
      results: from('tool'),
      tools: tools.map((tool) => tool.function.name),
    };
  },
  write(response, { answer, tokens, id }) {
    const [name, input] = callOf(answer);
    const call = { index: 0, id: `call_${id}`, type: 'function', function: { name, arguments: JSON.stringify(input) } };
    const delta = { role: 'assistant', ...(name ? { tool_calls: [call] } : { content: answer.say }) };
    const usage = {
      prompt_tokens: tokens.input,
      prompt_tokens_details: { cached_tokens: tokens.cached },
      completion_tokens: tokens.output,
      completion_tokens_details: { reasoning_tokens: 5 },
      total_tokens: tokens.input + tokens.output,
    };
    sendEvents(response, [
      { id: `chat_${id}`, choices: [{ index: 0, delta }] },
      { id: `chat_${id}`, choices: [{ index: 0, delta: {}, finish_reason: name ? 'tool_calls' : 'stop' }], usage },
      '[DONE]',
    ]);
  },
};
