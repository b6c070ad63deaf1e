import { afterAll, beforeAll, expect, test } from 'vitest';
import { api, specOf } from '../../shared/api/index.ts';
import type { KeyScope } from '../../shared/api/keys.ts';
import { overHttp } from '../../shared/transport/overHttp.ts';
import { startTestStore, type TestStore } from '../testing/testStore.ts';
import { type StoreServer, startServer } from './server.ts';

// Written out by hand, so that a slip in the API's own table cannot agree with it.

const VIEW = ['GET_AGENT_OPTION', 'PUT_AGENT_OPTION'];
const SAVE = ['PUT_AGENT_OPTION'];
const LIST = ['AGENT_TOOL_LIST'];
const RUN = ['AGENT_TOOL_RUN'];
const EXPORT = ['AGENT_TOOL_EXPORT', 'TOOL_AGENT_EXPORT', 'TOOL_EXPORT'];
const SAVE_CODE = ['SCRIPTS_PHP_SAVE', 'AGENT_ENGINE_DEV_WRITE'];
const READ_CODE = ['SCRIPTS_PHP_LOAD', 'AGENT_ENGINE_DEV_READ', ...SAVE_CODE];
const PEOPLE = ['PUT_USERS'];

/** `needs`: one operation out of each list. `key`: the narrowest scope that is let in, if not `full`. */
type Line = { needs: string[][]; key?: KeyScope; writes?: true | 'ungated' };

const LINES: Record<string, Line> = {
  'auth.signOut': { needs: [], key: 'read' },
  'request.cancel': { needs: [], key: 'read' },
  'session.get': { needs: [], key: 'read' },
  'session.hostProblems': { needs: [VIEW] },
  'tools.list': { needs: [LIST], key: 'read' },
  'search.commands': { needs: [LIST], key: 'read' },
  'tools.listAs': { needs: [VIEW] },
  'tools.run': { needs: [RUN], key: 'read', writes: 'ungated' },
  'sheets.preview': { needs: [RUN], key: 'read' },
  'tools.previewUrl': { needs: [RUN], key: 'read' },
  'sheets.check': { needs: [RUN] },
  'tools.pool': { needs: [RUN], key: 'read', writes: 'ungated' },
  'undo.run': { needs: [], key: 'read', writes: 'ungated' },
  'history.find': { needs: [], key: 'read' },
  'history.ofThing': { needs: [], key: 'read' },
  'history.since': { needs: [], key: 'read' },
  'changes.view': { needs: [] },
  'activity.conversation': { needs: [] },
  'undo.limits': { needs: [] },
  'undo.setLimits': { needs: [SAVE], writes: 'ungated' },
  'guards.get': { needs: [] },
  'guards.set': { needs: [SAVE], writes: 'ungated' },
  'guards.log': { needs: [VIEW] },
  'web.list': { needs: [VIEW] },
  'web.allow': { needs: [SAVE], writes: 'ungated' },
  'web.deny': { needs: [SAVE], writes: 'ungated' },
  'approvals.list': { needs: [SAVE] },
  'approvals.attachment': { needs: [SAVE] },
  'approvals.approve': { needs: [SAVE], writes: true },
  'approvals.decline': { needs: [SAVE], writes: 'ungated' },
  'proposals.guide': { needs: [SAVE_CODE], key: 'read' },
  'proposals.propose': { needs: [SAVE_CODE], key: 'agent', writes: true },
  'proposals.transfer': { needs: [SAVE, SAVE_CODE], key: 'agent', writes: true },
  'proposals.changeSet': { needs: [SAVE, READ_CODE] },
  'proposals.load': { needs: [READ_CODE], key: 'read' },
  'proposals.search': { needs: [READ_CODE], key: 'read' },
  'schedules.list': { needs: [] },
  'schedules.add': { needs: [RUN], writes: 'ungated' },
  'schedules.change': { needs: [], writes: 'ungated' },
  'schedules.remove': { needs: [], writes: 'ungated' },
  'schedules.runNow': { needs: [], writes: true },
  'schedules.runDue': { needs: [SAVE], writes: 'ungated' },
  'schedules.propose': { needs: [RUN], key: 'agent', writes: true },
  'queries.tables': { needs: [['AGENT_ENGINE_DB_TABLES']], key: 'read' },
  'queries.select': { needs: [['AGENT_ENGINE_DB_SELECT']], key: 'read' },
  'queries.execute': { needs: [['AGENT_ENGINE_DB_EXECUTE']], key: 'read', writes: 'ungated' },
  'sqlText.ofCall': { needs: [] },
  'sqlText.ofRequest': { needs: [SAVE] },
  'queries.privacy': { needs: [VIEW] },
  'queries.setHidden': { needs: [SAVE], writes: 'ungated' },
  'approvals.status': { needs: [[...RUN, 'AGENT_ENGINE_DB_SELECT', 'AGENT_ENGINE_DB_EXECUTE']], key: 'read' },
  'registry.get': { needs: [VIEW] },
  'registry.lock': { needs: [VIEW] },
  'registry.save': { needs: [SAVE], writes: true },
  'registry.wasSaved': { needs: [VIEW] },
  'registry.stamps': { needs: [VIEW] },
  'registry.notes': { needs: [VIEW] },
  'history.deleted': { needs: [VIEW] },
  'history.list': { needs: [VIEW] },
  'history.get': { needs: [VIEW] },
  'history.revert': { needs: [SAVE], writes: true },
  'people.get': { needs: [[...VIEW, ...PEOPLE]] },
  'people.needs': { needs: [VIEW] },
  'people.readiness': { needs: [] },
  'people.log': { needs: [PEOPLE] },
  'people.addUser': { needs: [PEOPLE], writes: true },
  'people.updateUser': { needs: [PEOPLE], writes: true },
  'people.setBlocked': { needs: [PEOPLE], writes: true },
  'people.newPassword': { needs: [PEOPLE], writes: true },
  'people.addGroup': { needs: [PEOPLE], writes: true },
  'people.updateGroup': { needs: [PEOPLE], writes: true },
  'people.setOperations': { needs: [PEOPLE], writes: true },
  'people.catalog': { needs: [[...VIEW, ...PEOPLE]] },
  'people.setCatalogRight': { needs: [PEOPLE], writes: true },
  'units.stamps': { needs: [READ_CODE] },
  'units.describe': { needs: [READ_CODE] },
  'units.read': { needs: [READ_CODE] },
  'units.analyse': { needs: [SAVE_CODE] },
  'units.save': { needs: [SAVE_CODE], writes: true },
  'units.addTableLibrary': { needs: [SAVE_CODE], writes: true },
  'units.versions': { needs: [READ_CODE] },
  'units.version': { needs: [READ_CODE] },
  'units.tables': { needs: [READ_CODE] },
  'units.check': { needs: [VIEW, READ_CODE] },
  'archive.export': { needs: [EXPORT], key: 'read' },
  'archive.exportFolder': { needs: [EXPORT], key: 'read' },
  'archive.compare': { needs: [[...EXPORT, ...VIEW]], key: 'read' },
  'archive.transfer': { needs: [SAVE], writes: true },
  'archive.add': { needs: [SAVE, SAVE_CODE], writes: true },
  'activity.calls': { needs: [] },
  'activity.chart': { needs: [] },
  'activity.refusals': { needs: [] },
  'activity.lastWrite': { needs: [] },
  'activity.locks': { needs: [] },
  'activity.releaseLock': { needs: [SAVE], writes: true },
  'memory.list': { needs: [['AGENT_MEMORY_LIST']], key: 'read' },
  'memory.load': { needs: [['AGENT_MEMORY_LOAD']], key: 'read' },
  'memory.save': { needs: [['AGENT_MEMORY_SAVE']], key: 'agent', writes: true },
  'memory.remove': { needs: [['AGENT_MEMORY_REMOVE']], key: 'agent', writes: true },
  'memory.briefing': { needs: [], key: 'read' },
  'memory.heads': { needs: [VIEW] },
  'memory.search': { needs: [VIEW] },
  'memory.seenBy': { needs: [VIEW] },
  'repo.list': { needs: [['AGENT_REPO_LIST']], key: 'read' },
  'repo.read': { needs: [['AGENT_REPO_READ']], key: 'read' },
  'repo.write': { needs: [['AGENT_REPO_WRITE']], key: 'agent', writes: true },
  'repository.counts': { needs: [VIEW] },
  'repository.topics': { needs: [['REPO_AGENT_TOPIC_LOAD']] },
  'repository.records': { needs: [['REPO_AGENT_STORE_LOAD']] },
  'repository.record': { needs: [['REPO_AGENT_STORE_LOAD']] },
  'keys.list': { needs: [] },
  'keys.issue': { needs: [], writes: 'ungated' },
  'keys.revoke': { needs: [], writes: 'ungated' },
  'storefront.get': { needs: [] },
  'storefront.set': { needs: [], writes: 'ungated' },
};

const OPERATIONS = [...new Set(Object.values(LINES).flatMap(({ needs }) => needs.flat()))];

let shop: TestStore;
let server: StoreServer;
const keys = new Map<string, string>();

beforeAll(async () => {
  shop = await startTestStore();
  server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
});

afterAll(async () => {
  await server.close();
  await shop.app.close();
});

/** The key of an employee who holds exactly these operations. */
async function keyWith(operations: string[], scope: KeyScope = 'full') {
  const name = `${scope} ${operations}`;
  if (!keys.has(name)) {
    const userId = await shop.addUser(`user${keys.size}`, operations);
    keys.set(name, (await shop.as(userId).call('keys.issue', { name: 'test', scope })).secret);
  }
  return keys.get(name);
}

/** Rights are checked before input, and no method takes this text: so `invalid` means admitted, and nothing runs. */
async function tryMethod(method: string, token: string | null, door = 'cli') {
  const reply = await overHttp({ url: `${server.url}/`, token, door, client: 'test' })(method, 'not an input');
  return reply.ok ? 'ran' : reply.error.code === 'invalid' ? 'admitted' : reply.error.code;
}

test('every method has its line', () => {
  expect(['auth.signIn', ...Object.keys(LINES)].sort()).toEqual(Object.keys(api).sort());
});

test.each(Object.entries(LINES))('%s admits exactly those on its line', async (method, { needs, key, writes }) => {
  expect(specOf(method)?.writes).toBe(writes);
  expect(await tryMethod(method, null)).toBe('signed_out');
  expect(await tryMethod(method, await keyWith([]))).toBe(needs.length === 0 ? 'admitted' : 'denied');
  for (const anyOf of needs) {
    const others = needs.filter((other) => other !== anyOf).map(([first]) => first);
    for (const one of anyOf) expect(await tryMethod(method, await keyWith([one, ...others])), one).toBe('admitted');
    const rest = OPERATIONS.filter((operation) => !anyOf.includes(operation));
    expect(await tryMethod(method, await keyWith(rest)), `without ${anyOf}`).toBe('denied');
  }
  expect(await tryMethod(method, await keyWith(OPERATIONS, 'agent'), 'window')).toBe(key ? 'admitted' : 'denied');
  expect(await tryMethod(method, await keyWith(OPERATIONS, 'read'))).toBe(key === 'read' ? 'admitted' : 'denied');
});

test('an agent cannot transfer by itself, whatever its rights and whatever door its key claims', async () => {
  expect(await tryMethod('archive.transfer', await keyWith(OPERATIONS), 'mcp')).toBe('denied');
  expect(await tryMethod('archive.transfer', await keyWith(OPERATIONS, 'agent'), 'window')).toBe('denied');
});

test("the methods of a window's own computer are not served", async () => {
  for (const method of ['host.open', 'host.saveSettings', 'callFolder.read', 'connect.check', 'constructor']) {
    expect(await tryMethod(method, await keyWith(OPERATIONS))).toBe('not_found');
  }
});
