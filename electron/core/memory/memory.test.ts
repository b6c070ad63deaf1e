import { afterAll, beforeAll, expect, test } from 'vitest';
import { changeOf } from '../../../shared/registry/changeSet.ts';
import { valuesOf } from '../../../shared/registry/tables.ts';
import { clientOf } from '../../client/direct.ts';
import { startAgent } from '../../testing/mcpAgent.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { openApp } from '../api/app.ts';

const RIGHTS = ['LIST', 'LOAD', 'SAVE', 'REMOVE'].map((verb) => `AGENT_MEMORY_${verb}`);

let shop: TestStore;
let dana: number;
beforeAll(async () => {
  shop = await startTestStore();
  await shop.rows('ALTER TABLE ms_agent_memory ENGINE = MyISAM');
  for (const skey of ['sales', 'stock']) await shop.insert('user_group', { skey, name: `Sample ${skey}` });
  const others = ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN', 'AGENT_REPO_LIST', 'AGENT_REPO_READ', 'AGENT_REPO_WRITE'];
  dana = await shop.addUser('dana', [...RIGHTS, ...others], { group_id: 2 });
});
afterAll(() => shop.app.close());

test('an agent lists, finds and loads only its own levels, and changes only its own notes, whoever it works for', async () => {
  const notes = {
    all: {},
    sales: { group_id: 2 },
    stock: { group_id: 3 },
    dana: { user_id: dana },
    owner: { user_id: 1 },
    ownerInSales: { user_id: 1, group_id: 2 },
    notDana: { for_skip: 'lee; DANA' },
    notSales: { for_skip: 'x,sales' },
  };
  const ids = new Map<string, number>();
  for (const [name, values] of Object.entries(notes))
    ids.set(name, await shop.insert('agent_memory', { name, body: '50% off', kind_key: 'kCritical', ...values }));

  for (const [userId, shared, own] of [
    [dana, ['all', 'sales'], ['dana']],
    [1, ['all', 'notDana', 'notSales'], ['owner', 'ownerInSales']],
  ] as const) {
    const agent = shop.as(userId);
    const seen = [...shared, ...own];
    const names = (list: { name: string }[] = []) => list.map(({ name }) => name);
    const listed = async (find?: string) => (await agent.call('memory.list', { find })).notes.rows.map((row) => row[1]);
    expect([await listed(), new Set(await listed('50% OFF'))]).toEqual([seen, new Set(seen)]);
    expect((await agent.call('memory.list', { find: '5_' })).total).toBe(0);
    const loaded = await agent.call('memory.load', { ids: [...ids.values()] });
    expect([names(loaded.notes), loaded.missed.length]).toEqual([seen, ids.size - seen.length]);
    expect(names((await agent.call('memory.briefing', {}))?.critical)).toEqual(seen);
    expect(names((await shop.owner.call('memory.seenBy', { userId })).notes)).toEqual(seen);
    const before = await shop.rows('SELECT * FROM ms_agent_memory');
    for (const [name, id] of ids) {
      if (own.includes(name as never)) continue;
      await expect(agent.call('memory.save', { id, body: 'Mine' })).rejects.toThrow('No note of yours');
      expect((await agent.call('memory.remove', { id })).value).toEqual({ id, removed: 0 });
    }
    expect(await shop.rows('SELECT * FROM ms_agent_memory')).toEqual(before);
  }
  await shop.rows('DELETE FROM ms_agent_memory');
});

test("an agent's note is marked and can be undone, until it is no longer the agent's own", async () => {
  const agent = shop.as(dana);
  const head = async () => (await shop.owner.call('memory.heads', {})).notes[0];
  const first = await agent.call('memory.save', { name: 'Tone', body: '<p>Кратко</p>' });
  const { id } = first.value;
  const second = await agent.call('memory.save', { id, body: 'Bad' });
  expect((await head()).savedBy).toMatchObject({ userId: dana, call: second.written?.call });

  await agent.call('undo.run', { of: [Number(second.written?.call)] });
  expect((await agent.call('memory.load', { id })).notes).toMatchObject([{ name: 'Tone', body: '<p>Кратко</p>' }]);
  expect((await head()).savedBy?.call).toBe(first.written?.call);

  const third = await agent.call('memory.save', { id, body: 'Good' });
  const [note] = await shop.owner.call('registry.notes', { ids: [id] });
  await shop.owner.call('registry.save', { summary: '', rows: [changeOf('notes', note, { ...note, ownerId: -2 })] });
  await expect(agent.call('undo.run', { of: [Number(third.written?.call)] })).rejects.toThrow('no longer yours');
  await shop.rows('DELETE FROM ms_agent_memory');
});

test('an agent changes only the notes that it or its employee wrote', async () => {
  const lee = await shop.addUser('lee', [...RIGHTS, 'PUT_AGENT_OPTION']);
  const agent = shop.as(lee);
  const write = async (author: number, before, values) => {
    const after = { ...valuesOf('notes'), id: -1, ownerId: lee, pos: 1, name: 'Rule', ...before, ...values };
    const { written } = await shop
      .as(author)
      .call('registry.save', { summary: '', rows: [changeOf('notes', before, after)] });
    return written.at(-1)?.after?.id;
  };
  const { id: promoted } = (await agent.call('memory.save', { name: 'Tone' })).value;
  const edit = await agent.call('memory.save', { id: promoted, body: 'Briefly' });
  await write(1, (await shop.owner.call('registry.notes', { ids: [promoted] }))[0], { kind: 'kCritical' });
  const { id: promotedElsewhere } = (await agent.call('memory.save', { name: 'Returns' })).value;
  await shop.rows(`UPDATE ms_agent_memory SET kind_key = 'kCritical' WHERE id = ${promotedElsewhere}`);
  const others = [
    promoted,
    promotedElsewhere,
    await write(1, null, {}),
    await shop.insert('agent_memory', { name: 'Old', user_id: lee, body: '' }),
  ];

  const before = await shop.rows('SELECT * FROM ms_agent_memory');
  for (const id of others) {
    await expect(agent.call('memory.save', { id, kind_key: 'kDefault' })).rejects.toThrow('stays as it is');
    await expect(agent.call('memory.remove', { id })).rejects.toThrow('stays as it is');
  }
  await expect(agent.call('undo.run', { of: [Number(edit.written?.call)] })).rejects.toThrow('no longer yours');
  expect(await shop.rows('SELECT * FROM ms_agent_memory')).toEqual(before);

  const id = await write(lee, null, {});
  await agent.call('memory.save', { id, body: 'Reworded' });
  expect((await agent.call('memory.remove', { id })).value.removed).toBe(1);
  await shop.rows('DELETE FROM ms_agent_memory');
});

test('a text that an agent saved twice goes with two undos from the note', async () => {
  const agent = shop.as(dana);
  const { id } = (await agent.call('memory.save', { name: 'Tone', body: 'Good' })).value;
  for (const category of ['One', 'Two']) await agent.call('memory.save', { id, category, body: 'Bad' });
  for (const _time of [1, 2]) {
    const [head] = (await shop.owner.call('memory.heads', {})).notes;
    await shop.owner.call('undo.run', { of: [Number(head.savedBy?.call)] });
  }
  expect(await shop.rows('SELECT body FROM ms_agent_memory')).toEqual([{ body: 'Good' }]);
  await shop.rows('DELETE FROM ms_agent_memory');
});

test('notes are found by their displayed text, and by the meaning of a question', async () => {
  const notes = {
    Photos: '<p>Never use <b>B</b>&amp;W shots of what is sold.</p>',
    Couriers: '<ul><li>A courier also takes a return.</li></ul>',
    'Return policy': '<p>Fourteen days.</p>',
  };
  for (const [name, body] of Object.entries(notes)) await shop.insert('agent_memory', { name, body });
  const found = async (find: string) =>
    (await shop.as(dana).call('memory.list', { find })).notes.rows.map((row) => row[1]);

  expect(await found('B&W')).toEqual(['Photos']);
  expect(await found('what is the returns policy?')).toEqual(['Return policy', 'Couriers']);
  expect(await found('fourt')).toEqual(['Return policy']);
  expect(await found('amp')).toEqual([]);
  await shop.rows('DELETE FROM ms_agent_memory');
  expect(await shop.owner.call('memory.search', { find: 'B&W' })).toEqual([]);
});

test('a critical note binds an agent that has no right to notes, and opens no other', async () => {
  const userId = await shop.addUser('new', ['AGENT_TOOL_LIST'], { group_id: 3 });
  await shop.insert('agent_memory', { name: 'Cost', kind_key: 'kCritical', group_id: 3, body: 'Never' });
  await shop.insert('agent_memory', { name: 'Tone', group_id: 3, body: 'Briefly' });
  await using agent = await startAgent(['--store', shop.folder, '--as', 'new']);

  expect((await agent.call('tool_list', { find: 'price' })).json.critical).toMatchObject([{ body: 'Never' }]);
  await agent.call('session_connect', { topic: 'test' });
  expect(await agent.call('tool_list')).toMatchObject({
    isError: true,
    text: expect.stringContaining('"body":"Never"'),
  });
  expect((await agent.call('tool_list')).text).toContain('RULES_REQUIRED');
  expect((await shop.owner.call('memory.seenBy', { userId })).notes).toMatchObject([{ name: 'Cost' }]);
  await shop.rows('DELETE FROM ms_agent_memory');
});

test('a save is refused when too long, of an unknown kind, paused, or by a read key', async () => {
  const as = (scope: 'agent' | 'read') =>
    clientOf(shop.app, { userId: dana, door: 'mcp', client: 'test', isDirect: false, scope });
  await expect(as('agent').call('memory.save', { name: 'A', body: 'x'.repeat(100_001) })).rejects.toThrow(
    '100000 characters',
  );
  await expect(as('agent').call('memory.save', { name: 'A', kind_key: 'kOdd' })).rejects.toThrow('No kind [kOdd]');
  await expect(as('read').call('memory.save', { name: 'A' })).rejects.toMatchObject({ code: 'denied' });
  await shop.owner.call('guards.set', { isPaused: true });
  await expect(as('agent').call('memory.save', { name: 'A' })).rejects.toThrow(/pause/i);
  await shop.owner.call('guards.set', { isPaused: false });
  expect(await shop.rows('SELECT id FROM ms_agent_memory')).toEqual([]);
});

test('over MCP, critical notes come before any other work, and again when they change', async () => {
  const id = await shop.insert('agent_memory', { name: 'Cost', kind_key: 'kCritical', body: 'Never below cost' });
  await using agent = await startAgent(['--store', shop.folder, '--as', 'dana']);
  const { tools } = await agent.client.listTools();
  expect(tools.filter(({ name }) => /^(memory|repo)_/.test(name))).toHaveLength(7);

  expect((await agent.call('session_connect', { topic: 'test' })).json.memory).toEqual({ notes: 1, critical: 1 });
  expect((await agent.call('repo_list')).text).toContain(`kCritical notes first: call memory_load with ids [${id}]`);
  expect((await agent.call('memory_load', { id, output: 'notes' })).json.notes[0].body).toBe('Never below cost');
  expect((await agent.call('repo_list')).text).toContain('--- repo.md ---');
  expect((await agent.call('memory_save', { name: 'Mine' })).json).toMatchObject({ saved: 'created', written: {} });

  const { session, critical } = (await agent.call('tool_list', { find: 'price' })).json;
  expect(critical).toMatchObject([{ body: 'Never below cost' }]);
  const next = /session\n(\S+),/.exec((await agent.call('repo_list', { session })).text)?.[1];
  expect((await agent.call('repo_list', { session: next })).json.repos.rows).toEqual([]);
  await shop.rows(`UPDATE ms_agent_memory SET body = 'Nor at cost' WHERE id = ${id}`);
  expect(await agent.call('tool_list', { session: next })).toMatchObject({
    isError: true,
    text: expect.stringContaining('Nor at cost'),
  });
  expect(JSON.stringify({ tools }).length).toBeLessThan(8500);
});

test('a note that changes between two calls stops the second before its module runs', async () => {
  const id = await shop.insert('agent_memory', { name: 'Hours', kind_key: 'kCritical', body: 'Open at nine' });
  await shop.addTool('acme_tally', {
    commands: { CmdAdd: {} },
    php: `function CmdAdd() { MELBIS()->SqlQuery(__LINE__, 'INSERT INTO ms_tally VALUES (1)'); return ['result' => true]; }`,
  });
  await shop.rows('CREATE TABLE ms_tally (n INT)');
  await using agent = await startAgent(['--store', shop.folder, '--as', 'admin']);
  const add = (session) => agent.call('tool_run', { session, unit: 'ACME_TALLY', command: 'CmdAdd' });
  const { session } = (await agent.call('tool_list', { find: 'tally' })).json;
  for (const _time of [1, 2]) expect((await add(session)).json.result).toBe(true);

  await shop.rows(`UPDATE ms_agent_memory SET body = 'Open at ten' WHERE id = ${id}`);
  const stopped = await add(session);
  expect(stopped).toMatchObject({ isError: true, text: expect.stringContaining('Open at ten') });
  expect(await shop.rows('SELECT n FROM ms_tally')).toHaveLength(2);

  await shop.rows(`DELETE FROM ms_agent_memory WHERE id = ${id}`);
  const fresh = (await agent.call('tool_list', { find: 'tally' })).json.session;
  expect((await add(fresh)).json.result).toBe(true);
  expect(await shop.rows('SELECT n FROM ms_tally')).toHaveLength(3);
});

test('the tables of 6.5.0 hold shared and personal notes with unique names, and no repository', async () => {
  await using old = await startTestStore();
  await old.rows(
    'DROP TABLE ms_agent_memory, ms_agent_repo, ms_agent_repo_right, ms_agent_repo_topic, ms_agent_repo_store',
  );
  await old.rows(`CREATE TABLE ms_agent_memory (id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, user_id INT UNSIGNED,
    name CHAR(100) NOT NULL DEFAULT '', info CHAR(255) NOT NULL DEFAULT '', body MEDIUMTEXT NOT NULL DEFAULT (''),
    shared TINYINT UNSIGNED NOT NULL DEFAULT 0, edit_time DATETIME NOT NULL DEFAULT '2000-01-01', UNIQUE (user_id, name)) ENGINE = MyISAM`);
  const lee = await old.addUser('lee', RIGHTS);
  const app = await openApp(old.folder, {});
  await using _closing = { [Symbol.asyncDispose]: () => app.close() };
  const [owner, agent] = [1, lee].map((userId) =>
    clientOf(app, { userId, door: 'cli', client: 'test', isDirect: true }),
  );
  const add = (name: string, ownerId: number) =>
    owner.call('registry.save', {
      summary: '',
      rows: [changeOf('notes', null, { ...valuesOf('notes', { name }), id: -1, ownerId, pos: 1 })],
    });

  await add('Shared', 0);
  await add('Private', 1);
  await agent.call('memory.save', { name: 'Own', body: 'Text' });

  expect((await agent.call('memory.list', {})).notes.rows.map((row) => row.slice(1, 4).join())).toEqual([
    'Shared,kDefault,all',
    'Own,kDefault,own',
  ]);
  await expect(agent.call('memory.save', { name: 'Own' })).rejects.toThrow('already');
  await expect(agent.call('memory.save', { name: 'New', category: 'A' })).rejects.toThrow('6.5.1');
  await expect(add('Own', lee)).rejects.toThrow('two notes would be called [Own].');
  await expect(owner.call('memory.save', { name: 'Shared' })).rejects.toThrow('a note that you cannot change');
  await expect(add('For a group', -1)).rejects.toThrow('6.5.1');
  expect((await owner.call('memory.heads', {})).notes.map(({ ownerId }) => ownerId)).toEqual([0, 1, lee]);
  await using mcp = await startAgent(['--store', old.folder, '--as', 'lee']);
  const names = (await mcp.client.listTools()).tools.map(({ name }) => name);
  expect([names.includes('memory_list'), names.includes('repo_list')]).toEqual([true, false]);
});
