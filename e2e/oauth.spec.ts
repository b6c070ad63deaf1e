import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { startAlternatingProxy } from '../electron/testing/alternatingProxy.ts';
import { agentOn } from '../electron/testing/mcpAgent.ts';
import { spawnServer } from '../electron/testing/serverProcess.ts';
import { expect, test } from './fixtures.ts';

/** What a client keeps between the steps of OAuth. */
function providerFor(redirectUrl: string, open: (url: URL) => Promise<unknown>) {
  const kept = {};
  return {
    kept,
    redirectUrl,
    clientMetadata: { client_name: 'Sample <b>Agent</b>', redirect_uris: [redirectUrl] },
    state: () => 'sample state',
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(kept, { discovery }),
    invalidateCredentials: () => void Object.assign(kept, { tokens: undefined }),
    redirectToAuthorization: async (url: URL) => void (await open(url)),
  };
}

test('a client with only a URL signs in, finds, runs, reads and undoes, across two servers', async ({
  page,
  store,
}) => {
  await store.addTables({ bin: 'id INT PRIMARY KEY, size INT' });
  await store.rows(`INSERT INTO ms_bin VALUES ${Array.from({ length: 1000 }, (_, at) => `(${at + 1}, 1)`)}`);
  const commands = await store.addTool('acme_agent_bin', {
    name: 'Bins',
    commands: { CmdList: {}, CmdUpdate: { size: 'int!' } },
    php: `function CmdList() { return ['result' => true, 'tables' => ['bin' => MELBIS()->SqlSelect(0, 'SELECT * FROM {DBNICK}_bin')]]; }
      function CmdUpdate($u, $p) { MELBIS()->SqlQuery(0, 'UPDATE {DBNICK}_bin SET size = ' . $p['size']); return ['result' => true]; }`,
  });
  const pass_code = createHash('md5').update('sample-password').digest('hex');
  const userId = await store.addUser('clerk', undefined, { pass_code });
  for (const command_id of Object.values(commands))
    await store.insert('agent_tool_right', { command_id, user_id: userId });
  await using first = await spawnServer(store.folder);
  await using second = await spawnServer(store.folder);
  const proxy = await startAlternatingProxy([first.url, second.url]);
  const callback = createServer((_asked, answer) => answer.end('Connected.'));
  await once(callback.listen(0, '127.0.0.1'), 'listening');
  using _listeners = { [Symbol.dispose]: () => [proxy.close(), callback.close().closeAllConnections()] };

  const authProvider = providerFor(`http://127.0.0.1:${callback.address().port}/back`, (url) => page.goto(url.href));
  const transport = () => new StreamableHTTPClientTransport(new URL('/mcp', proxy.url), { authProvider });
  const refused = transport();
  await expect(agentOn(refused)).rejects.toThrow(UnauthorizedError);

  const look = async (name: string) => {
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
      if (process.env.TOOLROOM_SHOTS)
        await page.screenshot({ path: join(process.env.TOOLROOM_SHOTS, `${name}-${colorScheme}.png`) });
    }
  };
  await page.getByLabel('Login').fill('clerk');
  await page.getByLabel('Password').fill('mistyped');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('The login or the password is wrong');
  await look('oauth-sign-in');
  await page.getByLabel('Password').fill('sample-password');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading')).toHaveText('Let Sample <b>Agent</b> act as you?');
  await expect(page.getByRole('main')).toContainText('Sample clerk (clerk)');
  await expect(page.getByRole('radio', { name: /Read and change/ })).toBeChecked();
  await look('oauth-consent');
  await page.getByRole('radio', { name: /Read and change/ }).press('Enter');
  await page.waitForURL(/\/back\?/);
  const { searchParams } = new URL(page.url());
  expect(searchParams.get('state')).toBe('sample state');
  await refused.finishAuth(searchParams);

  await using agent = await agentOn(transport());
  const { session, matches } = (await agent.call('tool_list', { find: 'change the size of bins' })).json;
  const [{ unit, command }] = matches;
  const { written } = (await agent.call('tool_run', { session, unit, command, params: { size: 5 } })).json;
  const { call } = (await agent.call('tool_read', { session, unit, command: 'CmdList' })).json.tables.bin;

  // An hour passes, and the client refreshes by itself.
  const { access_token: old } = authProvider.kept.tokens;
  await store.rows(`UPDATE ms_toolroom_token SET expires_at = 1 WHERE hash = SHA2('${old}', 256)`);
  const pages = await Promise.all([1, 2, 3].map(() => agent.call('tool_rows', { session, call, table: 'bin' })));
  for (const { json } of pages)
    expect(json.rows).toEqual(Array.from({ length: 1000 }, (_, at) => [String(at + 1), '5']));
  expect(authProvider.kept.tokens.access_token).not.toBe(old);

  expect((await agent.call('tool_undo', { session, call: written.call })).json.result).toBe(true);
  expect(await store.rows('SELECT DISTINCT size FROM ms_bin')).toEqual([{ size: 1 }]);
  expect(Math.min(...proxy.counts)).toBeGreaterThan(5);

  const keys = await store.as(userId).call('keys.list', {});
  expect(keys).toMatchObject([{ name: 'Sample <b>Agent</b>', scope: 'agent' }]);
  await store.as(userId).call('keys.revoke', { id: keys[0].id });
  await expect(agent.call('tool_list', { session })).rejects.toThrow(UnauthorizedError);
  await expect(page.getByRole('heading')).toContainText('Sign in to connect');
});
