import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { raw } from '../../../electron/core/database/sql.ts';
import { FULL } from '../../../electron/testing/full.ts';
import { startTestStore, type TestStore } from '../../../electron/testing/testStore.ts';
import { Access } from '../../../shared/access/access.ts';
import { gapsOfGrants, mayCall, needsByCommand } from '../../../shared/access/accessFlags.ts';
import type { User } from '../../../shared/access/people.ts';
import { objectionsUnder } from './impact.ts';

let shop: TestStore;
let commandIds: number[];

beforeAll(async () => {
  shop = await startTestStore();
  const php = `function CmdList($u) { return ['result' => true]; }
    function CmdAdd($u) { return ['result' => MELBIS()->SysOperRight($u, 'PUT_BRAND')]; }`;
  const first = await shop.addTool('acme_brand', { commands: { CmdList: {}, CmdAdd: { name: 'str' } }, php });
  // The same module once more, with namesakes that take other fields.
  const second = await shop.addTool('acme_brand', { commands: { CMDADD: { id: 'int!' }, CmdAdd: { scan: 'files!' } } });
  commandIds = [...Object.values(first), ...Object.values(second)];
  await shop.addUser('clerk', []);
  for (const name of ['Sales', 'Stock']) await shop.insert('user_group', { name });
  shop.store.now = () => '2027-01-02 12:00:00';
});
afterAll(() => shop.app.close());

const OPERATIONS = ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN', 'AGENT_TOOL_RUN', 'PUT_BRAND', 'PUT_AGENT_OPTION'];
const group = fc.constantFrom('2', '3', '0', 'NULL');
/** A row's `user_id, group_id`. */
const holder = fc.constantFrom('2, NULL', '2, 0', 'NULL, 2', '0, 3', '1, 2', '0, 0');
const OPEN = ['00:00:00', '23:59:59'];
const hours = fc.constantFrom(OPEN, OPEN, OPEN, ['22:00:00', '13:00:00'], ['14:00:00', '18:00:00']);
const operation = fc.record({ hours, holders: fc.array(holder, { maxLength: 3 }) });

function stores(commands: number[]) {
  return fc.record({
    groups: fc.tuple(group, group),
    blocked: fc.constantFrom(0, 0, 0, 0, 0, 1),
    operations: fc.tuple(...OPERATIONS.map(() => operation)),
    hasEditors: fc.constantFrom(false, false, true),
    grants: fc.array(fc.tuple(fc.constantFrom(...commands), holder), { maxLength: 6 }),
  });
}

type State = ReturnType<typeof stores> extends fc.Arbitrary<infer Value> ? Value : never;

async function write({ groups, blocked, operations, hasEditors, grants }: State) {
  const replace = async (table: string, columns: string, rows: string[]) => {
    await shop.db.run(raw(`DELETE FROM ms_${table}`));
    const values = rows.map((row, at) => `(${at + 1001}, ${row})`);
    if (rows.length > 0) await shop.db.run(raw(`INSERT INTO ms_${table} (id, ${columns}) VALUES ${values}`));
  };
  const used = operations.slice(0, hasEditors ? undefined : -1);
  await shop.db.run(
    raw(
      `UPDATE ms_user SET group_id = ${groups[0]}, add_group_id = ${groups[1]}, is_blocked = ${blocked} WHERE id = 2`,
    ),
  );
  await replace(
    'oper',
    'command, allow_from, allow_to',
    used.map(({ hours }, at) => `'${OPERATIONS[at]}', ${hours.map((time) => `'2000-01-01 ${time}'`)}`),
  );
  await replace(
    'oper_right',
    'oper_id, user_id, group_id',
    used.flatMap(({ holders }, at) => holders.map((one) => `${at + 1001}, ${one}`)),
  );
  await replace('agent_tool_right', 'command_id, user_id, group_id', grants.map(String));
}

async function read() {
  const [people, registry] = [await shop.owner.call('people.get', {}), await shop.owner.call('registry.get', {})];
  const found = await shop.owner.call('people.needs', { units: ['acme_brand.php'] });
  const [access, needs] = [new Access(people, registry.grants), needsByCommand(registry, registry.nodes, found)];
  return { people, registry, access, needs, clerk: people.users.find(({ id }) => id === 2) as User };
}

test('the window says that an agent can call a command exactly where the engine lists and runs it @full', async () => {
  const commands = commandIds.slice(0, 2);
  const seen = new Set<boolean>();
  const property = fc.asyncProperty(stores(commands), async (state) => {
    await write(state);
    const { access, needs, clerk } = await read();
    const listed = await shop
      .as(2)
      .call('tools.list', {})
      .catch(() => undefined);
    const may: string[] = listed ? JSON.parse(listed).tools.rows[0][3] : [];
    const working: number[] = [];
    for (const [at, name] of ['CmdList', 'CmdAdd'].entries()) {
      const outcome = await shop.run('acme_brand', name, {}, { userId: 2 }).catch(() => undefined);
      if (listed && outcome) expect(may.includes(name)).toBe(outcome.verdict !== 'not_granted');
      const works = Boolean(listed) && outcome?.verdict === 'done';
      if (works) working.push(commands[at]);
      seen.add(works);
    }
    expect(commands.filter((id) => mayCall(access, needs, clerk, id))).toEqual(working);
    const { callable } = await shop.owner.call('people.readiness', { login: 'clerk' });
    expect(callable.filter((id) => commands.includes(id))).toEqual(working);
  });
  await fc.assert(property, { seed: 5, numRuns: FULL ? 80 : 25, endOnFailure: true });
  expect(seen.size).toBe(2);
});

test('the review foresees the engine’s verdict, among commands of one name too @full', async () => {
  const verdicts = {
    noTool: 'unknown_tool',
    noCommand: 'unknown_command',
    notGranted: 'not_granted',
    field: 'bad_fields',
    files: 'bad_files',
  };
  const call = fc.record({
    unit: fc.constantFrom('ACME_BRAND', 'ACME_BRAND', ' acme_brand.php', 'acme_other'),
    command: fc.constantFrom('CmdAdd', 'CMDADD', 'cmdadd ', 'CmdList', 'CmdGone'),
    params: fc.constantFrom({}, { id: 1 }, { name: 'A' }),
  });
  const seen = new Set<string>();
  const property = fc.asyncProperty(
    stores(commandIds),
    fc.array(call, { minLength: 4, maxLength: 4 }),
    async (state, calls) => {
      const operations = state.operations.map(() => ({ hours: OPEN, holders: ['2, NULL' as const] }));
      await write({ ...state, blocked: 0, operations });
      const { registry, people } = await read();
      for (const { unit, command, params } of calls) {
        const [first] = objectionsUnder(
          registry,
          people,
        )({ unit, command, login: 'clerk', params: JSON.stringify(params), hasFiles: false });
        const { verdict } = await shop.run(unit, command, params, { userId: 2 });
        expect(first ? verdicts[first.code] : 'done').toBe(verdict);
        seen.add(verdict);
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: FULL ? 50 : 20, endOnFailure: true });
  expect(seen.size).toBe(6);
});

test('giving what a group’s grant lacks makes it work for a member, and for nobody who has left', async () => {
  const operations = OPERATIONS.map(() => ({ hours: OPEN, holders: [] }));
  await write({
    groups: ['2', 'NULL'],
    blocked: 0,
    operations,
    hasEditors: false,
    grants: [[commandIds[1], 'NULL, 2']],
  });
  const { access, needs, registry } = await read();
  for (const gap of gapsOfGrants(access, needs, registry.grants))
    await shop.owner.call('people.setOperations', { ...gap, granted: true });
  expect(await shop.run('acme_brand', 'CmdAdd', {}, { userId: 2 })).toMatchObject({ verdict: 'done' });

  await shop.owner.call('people.updateUser', { id: 2, changes: { groupId: null } });
  expect((await shop.as(2).call('session.get', {})).actor.operations).toEqual([]);
});
