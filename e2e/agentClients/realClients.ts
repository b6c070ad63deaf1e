import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export type Setting = { home: string; modelUrl: string; server: string; mayWrite: boolean; isByUrl: boolean };

/** A model's step: a call of one of Toolroom's tools, or with none its last word. */
export type Step = { id: string; tool: string; input: object } | undefined;

/** How a client is started, and how its model's API spells a tool call and the answer to it. */
export type RealClient = {
  program: string;
  prepare(setting: Setting): Promise<{ args: string[]; env: Record<string, string> }>;
  eventsOf(step: Step, request): object[];
  lastAnswerIn(request): string;
};

const PROMPT = 'Work in the shop.';
const KEY = 'dummy';

const codex: RealClient = {
  program: 'codex',
  async prepare({ modelUrl, server, mayWrite, isByUrl }) {
    const settings = [
      'model_provider="scripted"',
      `model_providers.scripted={name="scripted",base_url="${modelUrl}/v1",env_key="MODEL_KEY",wire_api="responses"}`,
      // The person's "allow". Without it, only what is marked as a read runs.
      ...(mayWrite ? [`mcp_servers.${server}.default_tools_approval_mode="approve"`] : []),
      // Otherwise Codex waits only a second for a server, and a busy machine would fail the test.
      ...(isByUrl ? ['mcp_optional_startup_grace_ms=0'] : []),
    ];
    const args = ['exec', '--skip-git-repo-check', ...settings.flatMap((one) => ['-c', one]), PROMPT];
    return { args, env: { MODEL_KEY: KEY } };
  },
  eventsOf(step) {
    // Its model calls tools from JavaScript. Printing the whole result is the longest way to read one.
    const script = (tool: string, input: object) =>
      `const { name } = ALL_TOOLS.find(({ name }) => name.endsWith('__${tool}')); text(await tools[name](${JSON.stringify(input)}));`;
    const item = step
      ? {
          type: 'custom_tool_call',
          call_id: step.id,
          name: 'exec',
          input: `// @exec: {"yield_time_ms": 120000}\n${script(step.tool, step.input)}`,
        }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
    const response = { id: step?.id ?? 'last' };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ];
  },
  lastAnswerIn({ input }) {
    const { output } = input.findLast(({ type }) => type === 'custom_tool_call_output');
    return JSON.parse(output.at(-1).text).content[0].text;
  },
};

const gemini: RealClient = {
  program: 'gemini',
  async prepare({ home, modelUrl }) {
    // A person's file has their way of signing in beside what Connect wrote.
    const file = join(home, '.gemini/settings.json');
    const security = { auth: { selectedType: 'gemini-api-key' } };
    await writeFile(file, JSON.stringify({ security, ...JSON.parse(await readFile(file, 'utf8')) }));
    await writeFile(join(home, '.gemini/trustedFolders.json'), JSON.stringify({ [home]: 'TRUST_FOLDER' }));
    const env = { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: modelUrl };
    return { args: ['-y', '-m', 'gemini-2.5-pro', '-p', PROMPT], env };
  },
  eventsOf(step, { tools }) {
    const declared = step && tools[0].functionDeclarations.find(({ name }) => name.endsWith(`_${step.tool}`));
    // Gemini CLI adds this argument to every tool, and its model sends it.
    const part = step
      ? { functionCall: { name: declared.name, args: { ...step.input, wait_for_previous: true } } }
      : { text: 'Done.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
  lastAnswerIn({ contents }) {
    const { response } = contents.at(-1).parts.findLast((part) => part.functionResponse).functionResponse;
    if (response.output) return response.output.replace(/^<untrusted_context.*>\n|\n<\/untrusted_context>[\s\S]*/g, '');
    const [refusal] = JSON.parse(response.error.split(' with response: ')[1]);
    return refusal.functionResponse.response.content[0].text;
  },
};

const openCode: RealClient = {
  program: 'opencode',
  async prepare({ modelUrl }) {
    const options = { baseURL: `${modelUrl}/v1`, apiKey: KEY };
    const provider = { scripted: { npm: '@ai-sdk/openai-compatible', options, models: { model: {} } } };
    const env = {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider, model: 'scripted/model' }),
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      npm_config_offline: 'true',
    };
    return { args: ['run', '--pure', '--title', 'test', PROMPT], env };
  },
  eventsOf(step, { tools }) {
    const name = step && tools.map((tool) => tool.function.name).find((one) => one.endsWith(`_${step.tool}`));
    const call = step && {
      index: 0,
      id: step.id,
      type: 'function',
      function: { name, arguments: JSON.stringify(step.input) },
    };
    const delta = call ? { role: 'assistant', tool_calls: [call] } : { role: 'assistant', content: 'Done.' };
    return [{ choices: [{ index: 0, delta, finish_reason: call ? 'tool_calls' : 'stop' }] }];
  },
  lastAnswerIn: ({ messages }) => messages.findLast(({ role }) => role === 'tool').content,
};

/** Under the names that Connect has for them. */
export const realClients = { codex, gemini, openCode };
