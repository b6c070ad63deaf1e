import { auth, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { agentOn } from '../testing/mcpAgent.ts';
import { SHOP_NAME, startShopProxy, TOOLS_NAME } from '../testing/shopProxy.ts';
import { startTestStore, type TestStore } from '../testing/testStore.ts';
import { type StoreServer, startServer } from './server.ts';

const TOOLS = `https://${TOOLS_NAME}`;
const [OFFICE, ELSEWHERE] = ['127.0.0.2', '127.0.0.3'];

describe.runIf(process.platform === 'linux')("toolroom.nginx.conf in a shop's nginx", () => {
  let shop: TestStore;
  let server: StoreServer;
  let proxy: Awaited<ReturnType<typeof startShopProxy>>;
  let secret: string;
  beforeAll(async () => {
    shop = await startTestStore({ config: { MELBIS_IP_LIST: OFFICE } });
    ({ secret } = await shop.as(await shop.addUser('clerk')).call('keys.issue', { name: 'Own' }));
    server = await startServer(shop.app, { host: '127.0.0.1', port: 0, proxies: [TOOLS] });
    proxy = await startShopProxy(Number(new URL(server.url).port));
  });
  afterAll(async () => {
    await proxy.stop();
    await server.close();
    await shop.app.close();
  });

  function ping(from: string, headers = {}, padding = '') {
    const usual = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    return proxy.fetchFrom(from)(`${TOOLS}/mcp`, {
      method: 'POST',
      headers: { ...usual, Authorization: `Bearer ${secret}`, ...headers },
      body: `{"jsonrpc":"2.0","id":1,"method":"ping"}${padding}`,
    });
  }

  test('the shop starts and sells while Toolroom has no address, and Toolroom is found once it has', async () => {
    const fetch = proxy.fetchFrom(ELSEWHERE);
    const health = async () => (await fetch(`${TOOLS}/health`)).status;
    expect(await health()).toBe(502);
    expect(await (await fetch(`https://${SHOP_NAME}/`)).text()).toBe('The shop');
    proxy.resolver.isUp = true;
    await expect.poll(health, { timeout: 30_000 }).toBe(204);
  });

  test('a caller cannot choose its address', async () => {
    proxy.resolver.isUp = true;
    expect((await ping(OFFICE)).status).toBe(200);
    for (const header of ['X-Forwarded-For', 'X-Real-IP', 'CF-Connecting-IP', 'Forwarded']) {
      expect(await (await ping(ELSEWHERE, { [header]: OFFICE })).text(), header).toContain(ELSEWHERE);
    }
  });

  test("a request larger than the shop's own limit passes", async () => {
    proxy.resolver.isUp = true;
    expect((await ping(OFFICE, {}, ' '.repeat(2_000_000))).status).toBe(200);
  });

  test('an agent finds the sign-in, gets consent and calls', async () => {
    proxy.resolver.isUp = true;
    const fetch = proxy.fetchFrom(OFFICE);
    const kept = {};
    const keeping = (name: string) => (value: unknown) => void Object.assign(kept, { [name]: value });
    const authProvider = {
      redirectUrl: 'http://localhost:1000/back',
      clientMetadata: { client_name: 'Sample', redirect_uris: ['http://localhost:1000/back'] },
      saveClientInformation: keeping('client'),
      clientInformation: () => kept.client,
      saveCodeVerifier: keeping('verifier'),
      codeVerifier: () => kept.verifier,
      saveDiscoveryState: keeping('discovery'),
      discoveryState: () => kept.discovery,
      saveTokens: keeping('tokens'),
      tokens: () => kept.tokens,
      redirectToAuthorization: keeping('page'),
    };
    const connect = () => agentOn(new StreamableHTTPClientTransport(new URL(`${TOOLS}/mcp`), { authProvider, fetch }));
    await expect(connect()).rejects.toThrow('Unauthorized');
    expect(kept.page.origin).toBe(TOOLS);

    const submit = (fields) =>
      fetch(kept.page, { method: 'POST', headers: { Origin: TOOLS }, body: new URLSearchParams(fields) });
    const [ticket] = /trt_\w+/.exec(await (await submit({ key: secret })).text());
    const back = new URL((await submit({ ticket, decision: 'allow', scope: 'agent' })).headers.get('Location'));
    const { code, iss } = Object.fromEntries(back.searchParams);
    await auth(authProvider, { serverUrl: `${TOOLS}/mcp`, authorizationCode: code, iss, fetchFn: fetch });

    await using agent = await connect();
    expect(JSON.stringify(await agent.begin())).toContain('clerk');
  });
});
