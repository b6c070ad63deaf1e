import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rowsOf, sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
let php: ReturnType<typeof sandboxOf>;
let commandIds: Record<string, number>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  php = sandboxOf(shop);
  commandIds = await shop.addTool('acme_agent_bin', {
    name: 'Bins',
    commands: {
      CmdEcho: {
        id: 'int',
        price: 'float',
        ids: 'int/json',
        limit: 'int=50',
        note: 'str',
        shape: 'json',
        rows: 'jsonl',
        on: 'bool',
      },
      CmdAdd: { name: 'str!' },
      CmdGone: {},
    },
    php: `function CmdEcho($u, $p) { return ['result' => true, 'message' => var_export($p, true), 'detail' => ['user' => $u] + $p]; }
      function CmdAdd($u, $p) { return ['result' => true, 'message' => 'Added']; }`,
  });
});
afterAll(() => shop.app.close());

const EMPTY = { detail: '{}', tables: [], files: '[]' };

describe('before the module', () => {
  test('an unknown address is a crash, and no path arrives from outside', async () => {
    expect(await shop.run('nope', 'CmdAdd')).toMatchObject({
      kind: 'crash',
      text: 'ACCESS_DENIED: no such tool: NOPE',
    });
    expect(await shop.run('../units/acme_agent_bin', 'CmdAdd')).toMatchObject({ verdict: 'unknown_tool' });
  });

  test('a command is found in any case, and an unknown one is refused with the list', async () => {
    expect(await shop.run('acme_agent_bin', 'cmdADD', { name: 'a' })).toMatchObject({
      result: true,
      unit: 'ACME_AGENT_BIN',
      command: 'CmdAdd',
      ...EMPTY,
    });
    const refused = await shop.run('ACME_AGENT_BIN', 'CmdRestock');
    expect(refused).toMatchObject({
      result: false,
      message: 'Unknown command [CmdRestock]. The tool has: CmdEcho, CmdAdd, CmdGone',
      ...EMPTY,
    });
    expect(refused.time).not.toHaveProperty('module');
    expect(wordsOf(await shop.run('ACME_AGENT_BIN', 'CmdAd'))).toContain('Did you mean [CmdAdd]?');
  });

  test('a grant is an own row, a row of either group, or the right to change the registry', async () => {
    const [main, added] = [await shop.insert('user_group', {}), await shop.insert('user_group', {})];
    const userId = await shop.addUser('clerk', undefined, { group_id: main, add_group_id: added });
    const attempt = () => shop.run('ACME_AGENT_BIN', 'CmdAdd', { name: 'a' }, { userId });
    await shop.insert('agent_tool_right', { command_id: commandIds.CmdAdd, user_id: 0, group_id: 0 });
    expect(wordsOf(await attempt())).toMatch(
      /^The command \[CmdAdd\] of the tool \[Bins\] is not granted to you.*AI Components/,
    );

    for (const holder of [{ user_id: userId }, { group_id: main }, { group_id: added }]) {
      const id = await shop.insert('agent_tool_right', { command_id: commandIds.CmdAdd, ...holder });
      expect(await attempt()).toMatchObject({ result: true });
      expect(JSON.parse(await shop.as(userId).call('tools.list', {})).tools.rows[0]).toEqual([
        'ACME_AGENT_BIN',
        'Bins',
        'About acme_agent_bin.',
        ['CmdAdd'],
        ['CmdEcho', 'CmdGone'],
      ]);
      await shop.rows(`DELETE FROM ms_agent_tool_right WHERE id = ${id}`);
      expect(await attempt()).toMatchObject({ verdict: 'not_granted' });
    }
    const keeper = await shop.addUser('keeper', ['AGENT_TOOL_RUN', 'PUT_AGENT_OPTION']);
    expect(await shop.run('ACME_AGENT_BIN', 'CmdAdd', { name: 'a' }, { userId: keeper })).toMatchObject({
      result: true,
    });
  });

  test('the grant is checked before the fields, and the operation right before both', async () => {
    expect(
      await shop.run('ACME_AGENT_BIN', 'CmdAdd', { bad: 1 }, { userId: await shop.addUser('plain') }),
    ).toMatchObject({ verdict: 'not_granted' });
    const userId = await shop.addUser('lister', ['AGENT_TOOL_LIST']);
    await expect(shop.run('ACME_AGENT_BIN', 'CmdAdd', {}, { userId })).rejects.toThrow(
      'ACCESS_DENIED: this user may not run AGENT_TOOL_RUN',
    );
  });

  test('an operation outside its allowed hours is refused with those hours', async () => {
    await using closed = await startTestStore();
    const userId = await closed.addUser('night');
    const hour = String((new Date().getUTCHours() + 12) % 24).padStart(2, '0');
    await closed.rows(
      `UPDATE ms_oper SET allow_from = '2000-01-01 ${hour}:00:00', allow_to = '2000-01-01 ${hour}:30:00'`,
    );
    await expect(closed.as(userId).call('tools.list', {})).rejects.toThrow(
      `COMMAND_TIMEOUT: ${hour}:00:00 - ${hour}:30:00`,
    );
  });

  test('only a holder of the module-save right runs as another, runs unsaved code, or sees the SQL', async () => {
    const userId = await shop.addUser('curious', ['AGENT_TOOL_RUN', 'PUT_AGENT_OPTION']);
    const attempt = (more: object) => shop.run('ACME_AGENT_BIN', 'CmdEcho', {}, { userId, ...more });
    await expect(attempt({ asUserId: 1 })).rejects.toThrow('SCRIPTS_PHP_SAVE');
    await expect(attempt({ rehearse: true, unsaved: { 'acme_agent_bin.php': '<?php' } })).rejects.toThrow(
      'SCRIPTS_PHP_SAVE',
    );
    expect(await attempt({ inspect: true })).not.toHaveProperty('inspection');
    expect(await attempt({ userId: 1, asUserId: userId })).toMatchObject({ detail: `{"user":${userId},"limit":50}` });
  });
});

describe('what the module gets', () => {
  test("values have PHP's own types, and unnamed fields are absent", async () => {
    const outcome = await shop.run('ACME_AGENT_BIN', 'CmdEcho', {
      id: '9007199254740993',
      price: 2,
      ids: '3',
      note: '',
      on: 'no',
      shape: null,
    });
    expect(wordsOf(outcome).replace(/\s+/g, ' ')).toBe(
      "array ( 'id' => 9007199254740993, 'price' => 2.0, 'ids' => array ( 0 => 3, ), 'limit' => 50, 'note' => '', 'on' => false, )",
    );
    expect(outcome).toMatchObject({ detail: expect.stringContaining('"id":9007199254740993') });
  });

  test('a structure keeps its order and its digits', async () => {
    const params = '{"shape": {"2": "b", "1": "a"}, "rows": [{"id": "9007199254740993"}]}';
    expect(await shop.run('ACME_AGENT_BIN', 'CmdEcho', {}, { params })).toMatchObject({
      detail: '{"user":1,"limit":50,"shape":{"2":"b","1":"a"},"rows":[{"id":"9007199254740993"}]}',
    });
  });

  test.each([
    ['{"id": 9007199254740993}', 'send it as text'],
    ['{"id": 1', 'not whole json'],
    ['[]', 'object of fields'],
    [`{"note": "${'x'.repeat(65 * 1024 * 1024)}"}`, 'more than 64 MB'],
  ])('bad fields are refused in the five-key form (%#)', async (params, words) => {
    expect(await shop.run('ACME_AGENT_BIN', 'CmdEcho', {}, { params })).toMatchObject({
      result: false,
      message: expect.stringContaining(words),
      ...EMPTY,
    });
  });
});

describe('the answer', () => {
  test('extra keys pass through, and rows keep their text', async () => {
    const outcome = await php.run(`return ['result' => 1, 'message' => 'Ок', 'id' => 7, 'detail' => [], 'tables' => [
      'a' => [5 => ['x' => "],\\"{\\n"], 9 => ['x' => [1, 2]]], 'none' => [], 'one' => ['id' => 1], 'bytes' => [['b' => "\\xff"]]]];`);
    expect(outcome).toMatchObject({ result: true, message: 'Ок', detail: '{}', extra: [['id', '7']] });
    expect(['a', 'none', 'one', 'bytes'].map((name) => rowsOf(outcome, name))).toEqual([
      [{ x: '],"{\n' }, { x: [1, 2] }],
      [],
      [{ id: 1 }],
      [{ b: 'base64:/w==' }],
    ]);
  });

  test('debug adds the count and time of the SQL, and printed text stays apart', async () => {
    const outcome = await php.run(`echo 'noise'; $m->SqlQuery(__LINE__, 'DO 1'); return ['result' => true];`, {
      debug: true,
      inspect: true,
    });
    expect(outcome.time).toEqual({
      server: expect.any(Number),
      module: expect.any(Number),
      sql: 1,
      sql_ms: expect.any(Number),
    });
    expect(outcome).toMatchObject({
      message: '',
      inspection: { printed: 'noise', statements: [{ sql: 'DO 1', line: 4 }] },
    });
  });

  test('100,000 rows come out whole, whether or not the module touched them', async () => {
    await shop.rows('CREATE TABLE ms_digit (d INT)');
    await shop.rows('INSERT INTO ms_digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)');
    const outcome =
      await php.run(`$rows = $m->SqlSelect(0, 'SELECT CONCAT(a.d, b.d, c.d, d.d, e.d) AS n FROM ms_digit a, ms_digit b, ms_digit c, ms_digit d, ms_digit e ORDER BY n');
      $edited = $rows; $edited[99999]['n'] = 'last';
      return ['result' => true, 'tables' => ['same' => $rows, 'again' => $rows, 'edited' => $edited]];`);
    const ends = ['same', 'again', 'edited']
      .map((name) => rowsOf(outcome, name))
      .map((rows) => [rows.length, rows[0].n, rows.at(-1).n]);
    expect(ends).toEqual([
      [100_000, '00000', '99999'],
      [100_000, '00000', '99999'],
      [100_000, '00000', 'last'],
    ]);
  });

  test.each([
    [
      `throw new \\Exception('Out of stock');`,
      /^SAMPLE_AGENT_N\d+\\CmdTry failed: Out of stock in units\/sample_agent_n\d+\.php:4$/,
    ],
    [`return $mParam['gone'];`, /failed: Undefined array key "gone" in units\/\w+\.php:4$/],
    [
      `\n$m->SqlSelect(__LINE__, 'SELECT nope');`,
      /failed: SQL error 1054 in SqlSelect: Unknown column 'nope'.* in units\/\w+\.php:5$/,
    ],
    ['return 1 +;', /failed: syntax error.* in units\/\w+\.php:4$/],
    ['} function CmdTry() {', /failed: Cannot redeclare .* in units\/\w+\.php:4$/],
    [`return ['message' => 'Done'];`, /^SAMPLE_AGENT_N\d+\\CmdTry answered without result$/],
    ['return;', /answered without result$/],
    [
      `return ['result' => true, 'tables' => ['../up' => []]];`,
      /the table name \[\.\.\/up\] of its answer is not one word/,
    ],
    [`return ['result' => true, 'detail' => [str_repeat('x', 5 << 20)]];`, /more than 4 MB; return rows under tables/],
    [
      `return ['result' => true, 'tables' => ['t' => array_fill(0, 130, [str_repeat('x', 1 << 20)])]];`,
      /more than 128 MB/,
    ],
    [`$m->SqlSelct(0, 'DO 1');`, /has no method SqlSelct - did you mean \[SqlSelect\]/],
    [`$m->SysUserEventAdd('k');`, /SysUserEventAdd: this store has no table user_event/],
  ])('a crash: %s', async (body, text) => {
    expect(await php.run(body)).toMatchObject({ kind: 'crash', text: expect.stringMatching(text) });
  });

  test('a deprecation and a silenced warning do not halt a call', async () => {
    expect(await php.value(`return [strlen(null), @$nothing['x']];`)).toEqual([0, null]);
  });

  test('a developer gets the stack of a crash', async () => {
    const { inspection } = await php.run(`Deep(); }\nfunction Deep() { return 1 / 0;`, { inspect: true });
    expect(inspection?.stack.map((frame) => [frame.function.replace(/.*\\/, ''), frame.line])).toEqual([
      ['Deep', 5],
      ['CmdTry', 4],
    ]);
  });
});

describe('modules', () => {
  test('a missing function, module or library is named', async () => {
    expect(wordsOf(await shop.run('ACME_AGENT_BIN', 'CmdGone'))).toBe('Function not found! [ACME_AGENT_BIN\\CmdGone]');
    await shop.addTool('acme_agent_lost', { commands: { CmdX: {} }, php: '', includes: ['../config.php'] });
    expect(wordsOf(await shop.run('ACME_AGENT_LOST', 'CmdX'))).toBe('Module not found! [units/../config.php]');
    await rm(join(shop.folder, 'units/acme_agent_lost.php'));
    expect(wordsOf(await shop.run('ACME_AGENT_LOST', 'CmdX'))).toBe('Module not found! [units/acme_agent_lost.php]');
  });

  test('includes are transitive, load once, dependencies first, with a BOM, CRLF and a cycle', async () => {
    await shop.writeUnit('acme_inc_a.php', "\uFEFF\r\n<?php\r\nnamespace ACME_INC_A;\r\necho 'a', __LINE__;");
    await shop.writeUnit('acme_inc_a.json', '\uFEFF{\r\n"includes": "acme_inc_b.php=1|acme_inc_off.php=0"\r\n}\r\n');
    await shop.writeUnit('acme_inc_b.php', "<?php echo 'b';");
    await shop.writeUnit('acme_inc_b.json', '{"includes": ["acme_inc_a.php=1"]}');
    await shop.addTool('acme_agent_top', {
      commands: { CmdX: {} },
      php: `function CmdX() { return ['result' => true]; }`,
      includes: ['acme_inc_a.php', 'acme_inc_b.php'],
    });
    expect(await shop.run('ACME_AGENT_TOP', 'CmdX', {}, { inspect: true })).toMatchObject({
      result: true,
      inspection: { printed: 'ba4' },
    });
  });

  test('the next call runs the new code, even of the same size in the same second, and never unsaved code', async () => {
    const code = (word: string) =>
      `<?php namespace ACME_AGENT_NEW; function CmdX() { return ['result' => true, 'message' => '${word}']; }`;
    const said = async (more = {}) => wordsOf(await shop.run('ACME_AGENT_NEW', 'CmdX', {}, more));
    await shop.addTool('acme_agent_new', { commands: { CmdX: {} } });
    for (const word of ['one', 'two', 'six']) {
      await shop.writeUnit('acme_agent_new.php', code(word));
      expect([
        await said(),
        await said({ rehearse: true, unsaved: { 'acme_agent_new.php': code('new') } }),
        await said(),
      ]).toEqual([word, 'new', word]);
    }
  });

  test('lint compiles code without running it', async () => {
    expect(await shop.app.php.lint('<?php\nfunction a() {}\nfunction a() {}')).toMatchObject({
      line: 3,
      message: expect.stringContaining('Cannot redeclare'),
    });
    expect(await shop.app.php.lint('<?php\nwhile (true);')).toBeNull();
  });
});

test("one tool's listing has its fields, and a files field as a mark", async () => {
  await shop.addTool('acme_agent_photo', {
    name: 'Photos',
    commands: { CmdAdd: { files: 'files!', limit: 'int=50' } },
  });
  expect(JSON.parse(await shop.owner.call('tools.list', { unit: 'ACME_AGENT_PHOTO' }))).toEqual({
    unit: 'ACME_AGENT_PHOTO',
    path: 'Photos',
    descr: 'About acme_agent_photo.',
    commands: [
      {
        name: 'CmdAdd',
        may: true,
        descr: 'About CmdAdd.',
        params: {
          columns: ['name', 'type', 'required', 'default', 'descr'],
          rows: [['limit', 'int', false, '50', 'the limit']],
        },
        files: { required: true, descr: 'the files' },
      },
    ],
  });
  await expect(shop.owner.call('tools.list', { unit: 'nope' })).rejects.toThrow('ACCESS_DENIED: no such tool: NOPE');
});
