import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { agentRemote } from '../../../shared/api/agentLaunch.ts';
import { type AgentClientId, agentClients } from './agentClients.ts';

const url = 'https://shop.example.com/tools/mcp';
const headers = { Authorization: 'Bearer KEY' };
const timeout = 900_000;

// Each shape is from the client's own reference.
test.each<[AgentClientId, object]>([
  ['claudeCode', { mcpServers: { shop: { type: 'http', url, headers, timeout } } }],
  ['codex', { mcp_servers: { shop: { url, http_headers: headers, startup_timeout_sec: 60, tool_timeout_sec: 900 } } }],
  ['cursor', { mcpServers: { shop: { url, headers } } }],
  ['gemini', { mcpServers: { shop: { httpUrl: url, headers, timeout } } }],
  ['openCode', { mcp: { shop: { type: 'remote', url, headers, oauth: false, timeout } } }],
  [
    'openCode2',
    {
      mcp: {
        servers: {
          shop: { type: 'remote', url, headers, oauth: false, timeout: { startup: 60_000, execution: timeout } },
        },
      },
    },
  ],
  ['vsCode', { servers: { shop: { type: 'http', url, headers } } }],
])('%s is given the address with a key, or is left to sign in by itself', (id, expected) => {
  const client = agentClients[id];
  const textWith = (key: string) =>
    String(client?.write('shop', client.remote?.(agentRemote('https://shop.example.com/tools/', key)) ?? {}));
  expect((id === 'codex' ? parseToml : JSON.parse)(textWith('KEY'))).toEqual(expected);
  expect(textWith('')).not.toMatch(/headers|oauth/);
});
