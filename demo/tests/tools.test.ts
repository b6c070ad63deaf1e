import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { type DemoStore, photoOf, STORE_KINDS, startDemoStore } from '../../electron/testing/demoStore.ts';

const refusal = (words: string) => ({ result: false, message: expect.stringContaining(words) });

describe.each(STORE_KINDS)('$engine, $version', (kind) => {
  let shop: DemoStore;
  beforeAll(async () => {
    shop = await startDemoStore(kind);
  });
  afterEach(async () => expect(await shop.rows('SELECT * FROM ms_oper_block')).toEqual([]));
  afterAll(() => shop.app.close());

  test('Currencies: add, partial update, order', async () => {
    const currency = shop.tool('CURRENCY');
    const added = await currency('CmdAdd', { skey: 'GBP', name: 'Pound' });
    expect(added).toMatchObject({ result: true, message: 'The row of currency is added', detail: { id: 4 } });
    await currency('CmdUpdate', { id: 4, multiplex: 1.25, division: true });
    expect((await currency('CmdList')).tables.currency?.at(-1)).toEqual({
      ...{ id: '4', skey: 'GBP', name: 'Pound', multiplex: '1.2500' },
      ...{ division: '1', provider_id: null, pos: '4' },
    });

    const order = async (type: string, data: unknown) => {
      expect((await currency('CmdPos', { type, data })).message).toMatch(/^\d row\(s\) of currency moved$/);
      return (await currency('CmdList')).tables.currency?.map((row) => row.skey).join(' ');
    };
    expect(await order('POS', [{ id: 3 }, { id: 2 }])).toBe('UAH EUR USD GBP');
    expect(
      await order('MOVE', [
        { id: 4, inc: -1 },
        { id: 3, inc: 99 },
      ]),
    ).toBe('EUR GBP USD UAH');
    expect(await order('SORT', { field: 'skey', direction: 'desc' })).toBe('USD UAH GBP EUR');
  });

  test.each([
    ['CmdAdd', { name: 'x', multiplex: 0 }, 'above zero'],
    ['CmdAdd', { name: 'я'.repeat(33) }, 'The [name] takes 32 characters at most, and this has 33'],
    ['CmdAdd', { name: 'x', multiplex: 1.23456 }, 'keeps 4 decimal place(s)'],
    ['CmdAdd', { name: 'x', multiplex: 1e6 }, 'below 1000000'],
    ['CmdAdd', { name: 'x', pos: -1 }, 'no negative number'],
    ['CmdUpdate', { id: 1 }, 'Nothing was named to change'],
    ['CmdUpdate', { id: [1, 98, 99], name: 'x' }, 'No row [98, 99] in [currency]'],
    ['CmdRemove', { id: [1, 99], apply: true }, 'No row [99]'],
    ['CmdPos', { type: 'UP' }, 'The type is POS, MOVE or SORT'],
    ['CmdPos', { type: 'POS', data: [{ id: 99 }] }, 'No row [99] in this list'],
    ['CmdPos', { type: 'POS', data: [1, 2] }, 'a list such as'],
    ['CmdPos', { type: 'MOVE', data: [{ id: 1, inc: [] }] }, 'a list such as'],
    ['CmdPos', { type: 'SORT', data: { field: 'id`; --' } }, 'No column [id`; --] in [currency]'],
    ['CmdPos', { type: 'SORT', data: { field: 'id', direction: 'up' } }, 'an object such as'],
  ])('Currencies: %s %j is refused and writes nothing', async (command, params, words) => {
    const before = await shop.rows('SELECT * FROM ms_currency');
    expect(await shop.tool('CURRENCY')(command, params)).toMatchObject(refusal(words));
    expect(await shop.rows('SELECT * FROM ms_currency')).toEqual(before);
  });

  test('Currencies: a grant is not enough without the operation', async () => {
    const [commandId] = await shop.column("SELECT MIN(id) FROM ms_agent_tool_command WHERE name = 'CmdAdd'");
    await shop.insert('agent_tool_right', { command_id: Number(commandId), user_id: shop.users.editor });
    const currency = shop.tool('CURRENCY', 'editor');
    expect((await currency('CmdList')).result).toBe(true);
    expect(await currency('CmdAdd', { name: 'Lek' })).toMatchObject(refusal('PUT_CURRENCY'));
  });

  test("Currencies: rates come from the sample bank's feed, each in its own direction", async () => {
    const { written } = await shop.run('MELBIS_AGENT_CURRENCY', 'CmdRates');
    const rates = await shop.column('SELECT multiplex FROM ms_currency WHERE id < 4 ORDER BY id');
    expect(rates.map(Number)).toEqual([1, 1.125, 42]);
    expect((await shop.tool('CURRENCY')('CmdRates')).message).toBe('0 rate(s) changed');
    await shop.owner.call('undo.run', { of: [written.call] });
  });

  test('Currencies: a deletion takes a second call, and clears references only when told to', async () => {
    const currency = shop.tool('CURRENCY');
    expect((await currency('CmdRemove', { id: 2 })).message).toBe(
      'Deleting 1 row(s) of currency. References left standing - 12 store; the relation flag clears them. Say apply',
    );
    expect(await shop.column('SELECT id FROM ms_currency WHERE id = 2')).toEqual(['2']);
    expect((await currency('CmdRemove', { id: 2, apply: true, relation: true })).message).toBe(
      '1 row(s) of currency gone. References cleared - store: 12',
    );
    expect(await shop.column('SELECT COUNT(*) FROM ms_store WHERE price_curr_id IS NULL')).toEqual(['12']);
  });

  test("Key values: values are edited within their dictionary, and the shop's own keep their names", async () => {
    const keys = shop.tool('KEY_VALUE');
    const key_code = 'STORE_STATUS_KEY';
    const words = async () =>
      (await keys('CmdList')).tables.key_value?.filter((row) => row.key_code === key_code).map((row) => row.key_name);
    const { id } = (await keys('CmdValueAdd', { key_code, key_name: 'kSoon', value_txt: 'Soon' })).detail;
    await keys('CmdValueUpdate', { id, key_name: 'kLater' });
    await keys('CmdValuePos', { key_code, type: 'POS', data: [{ id }] });
    expect(await words()).toEqual(['kLater', 'kExist', 'kAbsent', 'kOrder']);

    const [own] = await shop.column("SELECT id FROM ms_key_value WHERE key_name = 'kExist'");
    expect((await keys('CmdValueUpdate', { id: [id, own], key_name: 'kHere' })).message).toBe(
      "The value [kExist] is the shop's own and is not renamed. In the program it is Products -> Stock statuses.",
    );
    expect(await keys('CmdValueRemove', { id: own, apply: true })).toMatchObject(refusal('is not removed'));
    expect((await keys('CmdValueUpdate', { id: own, key_name: 'kExist', value_txt: 'Here' })).result).toBe(true);
    expect(await keys('CmdValueAdd', { key_code: '' })).toMatchObject(refusal('No dictionary []'));
    expect(await keys('CmdValuePos', { key_code, type: 'POS', data: [{ id: 1 }] })).toMatchObject(
      refusal('No row [1]'),
    );
    expect((await keys('CmdValueUpdate', { id, format_xml: '<b/>' })).result).toBe(kind.version === '520');

    expect(await keys('CmdValueRemove', { id })).toMatchObject(refusal('Say apply'));
    await keys('CmdValueRemove', { id, apply: true });
    expect(await words()).toEqual(['kExist', 'kAbsent', 'kOrder']);
  });

  test('Users: a password is told once and kept as its hash; an update is partial; rights go with their holder', async () => {
    const users = shop.tool('USER');
    const { message, detail } = await users('CmdAdd', { login: 'packer', name: 'Sample packer', group_id: 2 });
    if (kind.version === '402') {
      const password = /password is (\w{12}) /.exec(message)?.[1] ?? '';
      const hash = createHash('md5').update(password).digest('hex');
      expect(await shop.column("SELECT pass_code FROM ms_user WHERE login = 'packer'")).toEqual([hash]);
    } else expect(message).toMatch(/keeps no passwords/);

    await users('CmdUpdate', { id: detail.id, is_blocked: true });
    const listed = (await users('CmdList')).tables.user?.at(-1);
    expect(listed).toMatchObject({ login: 'packer', name: 'Sample packer', group_id: '2', is_blocked: '1' });
    expect(Object.keys(listed ?? {}).join()).not.toContain('pass_');

    await shop.insert('oper_right', { oper_id: 1, user_id: detail.id });
    expect((await users('CmdRemove', { id: detail.id })).message).toBe(
      'Deleting 1 row(s) of user, and with them 1 oper_right. Say apply',
    );
    expect((await users('CmdRemove', { id: detail.id, apply: true })).message).toBe(
      '1 row(s) of user gone. Swept with them - oper_right: 1',
    );
  });

  test('Users: refusals', async () => {
    const { manager, editor, developer, former } = shop.users;
    const users = shop.tool('USER');
    expect(await users('CmdAdd', { login: 'a b' })).toMatchObject(refusal('A login takes latin, digits, underscore'));
    expect(await users('CmdAdd', { login: 'MANAGER' })).toMatchObject(refusal('The login [MANAGER] is taken'));
    expect(await users('CmdAdd', { login: 'new', group_id: 99 })).toMatchObject(refusal('No group [99]'));
    expect(await users('CmdUpdate', { id: [manager, editor], login: 'x' })).toMatchObject(refusal('one person'));
    expect(await users('CmdUpdate', { id: manager, login: 'editor' })).toMatchObject(refusal('is taken'));
    expect(await users('CmdUpdate', { id: 1, is_blocked: true })).toMatchObject(refusal('does not block itself'));
    expect(await users('CmdRemove', { id: 1, apply: true })).toMatchObject(refusal('does not remove itself'));
    expect(await users('CmdRemove', { id: former, apply: true })).toMatchObject(refusal('block them instead'));

    const asDeveloper = shop.tool('USER', 'developer');
    expect(await asDeveloper('CmdUpdate', { id: developer, group_id: 1 })).toMatchObject(refusal('PUT_USERS'));
    await shop.rows(`UPDATE ms_user SET group_id = 1 WHERE id = ${developer}`);
    expect(await asDeveloper('CmdUpdate', { id: 1, is_blocked: true })).toMatchObject(refusal('[1] is not blocked'));
    expect(await asDeveloper('CmdUpdate', { id: 1, name: 'x' })).toMatchObject(refusal('only by the owner'));
    expect(await asDeveloper('CmdRemove', { id: 1, apply: true })).toMatchObject(refusal('[1] is not removed'));
    if (kind.version === '402') return;
    await shop.rows(`UPDATE ms_user SET pass_key = 'set' WHERE id = ${manager}`);
    expect(await users('CmdUpdate', { id: manager, login: 'chief' })).toMatchObject(refusal('bound to that login'));
  });

  test('Users: nobody puts a person into a group that holds more than they do', async () => {
    const { users, groups } = shop;
    const [operation] = await shop.column("SELECT id FROM ms_oper WHERE command = 'PUT_USERS'");
    const [command] = await shop.column(
      "SELECT id FROM ms_agent_tool_command WHERE descr LIKE '%fields of employees%'",
    );
    await shop.insert('oper_right', { oper_id: Number(operation), user_id: users.manager });
    await shop.insert('agent_tool_right', { command_id: Number(command), user_id: users.manager });
    const move = (group_id: number) => shop.tool('USER', 'manager')('CmdUpdate', { id: users.former, group_id });

    expect(await move(groups.developers)).toMatchObject(refusal('which you do not'));
    expect(await move(groups.editors)).toMatchObject(refusal('holds [Cmd'));
    expect((await move(groups.trainees)).result).toBe(true);
  });

  test('Users: of several calls for one login, one gets it', async () => {
    const answers = await Promise.all([1, 2, 3, 4].map(() => shop.tool('USER')('CmdAdd', { login: 'twin' })));
    expect(answers.filter(({ result }) => result)).toHaveLength(1);
    expect(await shop.column("SELECT COUNT(*) FROM ms_user WHERE login = 'twin'")).toEqual(['1']);
  });

  test('Scheduler: a task moves by its holder, and is closed by its author', async () => {
    const { users } = shop;
    const [manager, editor, trainee] = [
      shop.tool('TASK', 'manager'),
      shop.tool('TASK', 'editor'),
      shop.tool('TASK', 'trainee'),
    ];
    const task = { name: 'Label the trays', exec_id: users.editor, content: 'All of them', end_time: '2027-03-01' };
    const task_id = (await manager('CmdAdd', task)).detail.id;

    expect((await manager('CmdDone', { task_id })).message).toBe(
      `The task [${task_id}] is in the hands of [${users.editor}], who alone moves it; a comment is CmdNoteAdd`,
    );
    expect(await editor('CmdState', { task_id, state_key: 'kDone' })).toMatchObject(refusal('written by CmdDone'));
    expect(await editor('CmdState', { task_id, state_key: 'kclose' })).toMatchObject(refusal('No value [kclose]'));
    expect(await editor('CmdPass', { task_id, exec_id: users.editor })).toMatchObject(refusal('oneself'));
    expect(await editor('CmdPass', { task_id, exec_id: users.former })).toMatchObject(refusal('No working user'));
    expect(await editor('CmdPass', { task_id, exec_id: 1, state_key: 'kClose' })).toMatchObject(refusal('kTrans'));
    expect(await editor('CmdClose', { task_id })).toMatchObject(refusal(`closed by its author [${users.manager}]`));
    expect(await manager('CmdAdd', { ...task, kind_key: 'kNope' })).toMatchObject(refusal('it has: kDefault'));
    expect(await manager('CmdAdd', { ...task, begin_time: '2027-04-01' })).toMatchObject(refusal('is before'));

    await editor('CmdState', { task_id, state_key: 'kAccept', kind_key: 'kUrgent' });
    await editor('CmdState', { task_id, state_key: 'kAccept' });
    await trainee('CmdNoteAdd', { task_id, content: 'Can I help?' });
    await editor('CmdPass', { task_id, exec_id: users.trainee });
    await trainee('CmdDone', { task_id });
    expect((await manager('CmdClose', { task_id })).result).toBe(true);
    expect(await manager('CmdDone', { task_id })).toMatchObject(refusal('is closed'));

    const notes = (await manager('CmdNoteList', { task_id })).tables.user_task_note ?? [];
    expect(notes.map((note) => note.state_key).join(' ')).toBe('kNew kAccept kAccept kComment kTrans kDone kClose');
    expect(notes[0]?.content).toBe(kind.version === '402' ? 'All of them\nDue: 2027-03-01 00:00:00' : 'All of them');
    expect((await manager('CmdList')).tables.user_task?.map(({ id }) => id)).not.toContain(String(task_id));
    expect((await editor('CmdListClosed', { user_id: users.manager })).tables.user_task).toMatchObject([
      { name: task.name, kind_key: 'kUrgent', ...(kind.version === '520' && { end_time: '2027-03-01 00:00:00' }) },
    ]);
  });

  test('Scheduler: to others, a private task is as good as absent in every command', async () => {
    const [manager, editor] = [shop.tool('TASK', 'manager'), shop.tool('TASK', 'editor')];
    const task = { name: 'Private', exec_id: shop.users.developer, privy: true };
    const task_id = (await manager('CmdAdd', task)).detail.id;
    for (const login of ['admin', 'manager', 'developer', 'editor'] as const) {
      const seen = (await shop.tool('TASK', login)('CmdList')).tables.user_task?.some(({ name }) => name === 'Private');
      expect(seen, login).toBe(login !== 'editor');
    }
    const attempts = {
      CmdNoteList: {},
      CmdNoteAdd: { content: 'x' },
      CmdState: { state_key: 'kHold' },
      CmdPass: { exec_id: 1 },
      CmdDone: {},
      CmdClose: {},
    };
    for (const [command, more] of Object.entries(attempts)) {
      expect(await editor(command, { task_id, ...more })).toMatchObject(refusal(`No tasks [${task_id}] of yours`));
    }
    await manager('CmdClose', { task_id });
    expect(JSON.stringify(await editor('CmdListClosed', { user_id: shop.users.manager }))).not.toContain('Private');
  });

  test('Products: pages cover exactly what the person may see', async () => {
    const products = shop.tool('PRODUCT', 'editor');
    const pages = await Promise.all([0, 40, 80].map((offset) => products('CmdQuery', { limit: 40, offset })));
    expect(pages.map(({ message }) => message)).toEqual([
      '40 of 100 goods - the next page is at offset 40',
      '40 of 100 goods - the next page is at offset 80',
      '20 of 100 goods',
    ]);
    expect(pages.flatMap(({ tables }) => tables.store?.map(({ id }) => id))).toEqual(
      await shop.column("SELECT id FROM ms_store WHERE name NOT LIKE '%shelving%' ORDER BY id"),
    );
    expect(pages[2]?.tables.topic_store).toHaveLength(20);
    expect((await shop.tool('PRODUCT', 'manager')('CmdQuery')).detail).toEqual({ found: 120 });
    expect(JSON.stringify(await products('CmdTopicList'))).toMatch(/Kitchen"}]/);
    expect((await products('CmdSign')).tables.sign).toContainEqual({
      table: 'store',
      field: 'name',
      type: 'str',
      ops: 'eq in like',
    });
    expect(await products('CmdQuery', { limit: 0 })).toMatchObject(refusal('The [limit] is 1 or more'));
  });

  test('Products: photos stay only if all are pictures of permitted products', async () => {
    const products = shop.tool('PRODUCT', 'editor');
    const onDisk = async () =>
      (await readdir(join(shop.folder, 'files'), { recursive: true })).filter((name) => name.endsWith('.gif'));
    const text = photoOf(2, Buffer.from('text'));
    expect(await products('CmdPhotoAdd', {}, { files: [photoOf(1), text] })).toMatchObject(refusal('is not a JPEG'));
    expect(await products('CmdPhotoAdd', {}, { files: [photoOf(6)] })).toMatchObject(refusal('not yours'));
    expect(await onDisk()).toEqual([]);

    const { files } = await products('CmdPhotoAdd', {}, { files: [photoOf(1), photoOf(2)] });
    expect(await onDisk()).toHaveLength(2);
    expect((await products('CmdQuery', { query: { store: { files_store: [] } } })).tables.files_store).toHaveLength(2);
    expect((await products('CmdPhotoRemove', { id: files[0], apply: true })).message).toBe(
      '1 row(s) of files_store gone',
    );
  });

  test('Products: describing and deleting follow the rights of the section', async () => {
    const products = shop.tool('PRODUCT', 'editor');
    expect(await products('CmdUpdate', { id: [2, 6], name: 'x' })).toMatchObject(refusal('No goods [6]'));
    expect(await products('CmdUpdate', { id: 2 })).toMatchObject(refusal('Nothing was named'));
    await products('CmdUpdate', { id: 2, intro: 'Sturdy' });
    expect(await shop.column("SELECT id FROM ms_store WHERE intro = 'Sturdy' AND update_time > create_time")).toEqual([
      '2',
    ]);

    const owner = shop.tool('PRODUCT');
    expect((await owner('CmdRemove', { id: 2 })).message).toMatch(
      /^Deleting 1 row\(s\) of store, and with them 1 \w+, 1 \w+\. Say apply$/,
    );
    await owner('CmdRemove', { id: 2, apply: true });
    expect(
      await shop.column('SELECT id FROM ms_topic_store WHERE store_id = 2 UNION SELECT id FROM ms_files_store'),
    ).toEqual([]);
  });
});
