import { sendEvents, textOf } from './stream.ts';

function callOf(answer) {
  if (answer.shell) return ['Bash', { command: answer.shell, timeout: 600_000 }];
  if (answer.qa) return [`mcp__qa__${answer.qa}`, answer.input ?? {}];
  if (answer.write) return ['Write', { file_path: answer.write, content: answer.content }];
  if (!answer.agent) return [answer.tool, answer.input];
  return ['Agent', { description: 'QA', prompt: answer.prompt, subagent_type: answer.agent, run_in_background: false }];
}

export const anthropic = {
  path: /^\/v1\/messages(\?|$)/,
  read({ system, messages, tools = [] }) {
    const said = messages.filter(({ role }) => role !== 'assistant').map(({ content }) => content);
    const results = said.flat().filter(({ type }) => type === 'tool_result');
    return {
      system: textOf(system),
      prompt: said.map(textOf).join('\n'),
      results: results.map(({ content }) => textOf(content)),
      tools: tools.map(({ name }) => name),
    };
  },
  write(response, { answer, tokens, id, body }) {
    const [name, input] = callOf(answer);
    const usage = {
      input_tokens: tokens.input - tokens.cached,
      cache_read_input_tokens: tokens.cached,
      output_tokens: 1,
    };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, content: [], usage };
    const block = (index, content_block, delta) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
    const call = { type: 'tool_use', id: `toolu_${id}`, name, input: {} };
    sendEvents(response, [
      { type: 'message_start', message },
      // A call comes with text, so that its message is written as two rows.
      ...block(0, { type: 'text', text: '' }, { type: 'text_delta', text: answer.say ?? 'Next.' }),
      ...(name ? block(1, call, { type: 'input_json_delta', partial_json: JSON.stringify(input) }) : []),
      {
        type: 'message_delta',
        delta: { stop_reason: name ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: tokens.output },
      },
      { type: 'message_stop' },
    ]);
  },
};
