/** Each harness, headless, with the permissions that `qa install` tells its user to give. The prompt goes to stdin. */
export const CHAT = {
  claude: ['claude', '-p', '--permission-mode', 'dontAsk', '--allowedTools', 'mcp__qa,Bash,Write,Agent'],
  codex: [
    ...['codex', 'exec', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust'],
    ...['-c', 'approval_policy="never"', '-c', 'mcp_servers.qa.default_tools_approval_mode="approve"', '-'],
  ],
  opencode: ['opencode', 'run', '--title', 'QA'],
  gemini: ['gemini', '--approval-mode', 'yolo'],
};
