import { sendEvents, textOf } from './stream.ts';

/** With a model of Codex's own catalogue, a tool is called from JavaScript. */
function code(answer) {
  const call = (name, input) => `await tools.${name}(${JSON.stringify(input)})`;
  if (answer.qa)
    return `for (const part of (${call(`mcp__qa__${answer.qa}`, answer.input ?? {})}).content) text(part.text)`;
  if (answer.shell) return `text(${call('exec_command', { cmd: answer.shell, login: false, yield_time_ms: 30_000 })})`;
  const patch = `*** Begin Patch\n*** Add File: ${answer.write}\n+${answer.content}\n*** End Patch`;
  return `text(${call('apply_patch', patch)})`;
}

function itemOf(answer, id) {
  if (answer.say !== undefined) {
    return {
      type: 'message',
      role: 'assistant',
      id: `msg_${id}`,
      content: [{ type: 'output_text', text: answer.say }],
    };
  }
  const spawn = { task_name: 'qa', agent_type: answer.agent, message: answer.prompt, fork_turns: 'none' };
  const [name, input] = answer.agent ? ['spawn_agent', spawn] : [answer.tool, answer.input];
  const call_id = `call_${id}`;
  if (name)
    return { type: 'function_call', call_id, namespace: 'collaboration', name, arguments: JSON.stringify(input) };
  // Without the first line, a call that takes long on a busy machine would come back unfinished.
  return {
    type: 'custom_tool_call',
    call_id,
    name: 'exec',
    input: `// @exec: {"yield_time_ms": 600000}\n${code(answer)}`,
  };
}

export const responses = {
  path: /^\/v1\/responses$/,
  read({ instructions = '', input }) {
    const from = (role) => input.filter((item) => item.role === role).map(({ content }) => textOf(content));
    const mail = input.filter(({ type }) => type === 'agent_message').map(({ content }) => JSON.stringify(content));
    return {
      system: [instructions, ...from('developer')].join('\n'),
      prompt: [...from('user'), ...mail].join('\n'),
      results: input.filter(({ type }) => type?.endsWith('call_output')).map(({ output }) => textOf(output)),
      tools: JSON.stringify(input.filter(({ type }) => type === 'additional_tools')).match(/mcp__qa__\w+/g) ?? [],
    };
  },
  write(response, { answer, tokens, id }) {
    const usage = {
      input_tokens: tokens.input,
      input_tokens_details: { cached_tokens: tokens.cached },
      output_tokens: tokens.output,
      output_tokens_details: { reasoning_tokens: 5 },
      total_tokens: tokens.input + tokens.output,
    };
    sendEvents(response, [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', item: itemOf(answer, id) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ]);
  },
};
