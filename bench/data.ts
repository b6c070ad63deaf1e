import { chunk, mapValues } from 'es-toolkit';
import fc from 'fast-check';
import { list, raw, type SqlValue, sql, table } from '../electron/core/database/sql.ts';
import { startTestStore, type TestStore } from '../electron/testing/testStore.ts';
import { sized } from './measure.ts';

/** The tool that the timed calls use. It has as many commands as the peers have statements. */
export const GOODS = 'BENCH_AGENT_GOODS';
export const GOODS_ROWS = sized(100_000);
export const IMPORT_ROWS = sized(50_000);
export const SELECT_ALL = 'SELECT id, code, name, price, edit_time FROM ms_goods';

const GOODS_MODULE = `
function CmdOne($userId, $params) {
    return ['result' => true, 'message' => 'Found', 'detail' => MELBIS()->SqlSelectFlat(__LINE__, '${SELECT_ALL} WHERE id = :ID', $params)];
}
function CmdAll($userId, $params) {
    return ['result' => true, 'message' => 'Found', 'tables' => ['goods' => MELBIS()->SqlSelect(__LINE__, '${SELECT_ALL}')]];
}
function CmdImport($userId, $params) {
    return ['result' => true, 'message' => 'Added', 'detail' => ['added' => MELBIS()->SqlInsertBlock(__LINE__, '{DBNICK}_price', $params['rows'])]];
}
function CmdRaise($userId, $params) {
    MELBIS()->SqlQuery(__LINE__, 'UPDATE {DBNICK}_goods SET price = price + 1 WHERE id <= :LAST', $params);
    return ['result' => true, 'message' => 'Raised', 'detail' => ['changed' => MELBIS()->SqlAffectedRows()]];
}
function CmdRename($userId, $params) {
    return ['result' => true, 'message' => 'Renamed', 'detail' => ['changed' => MELBIS()->SqlUpdate(__LINE__, '{DBNICK}_goods', $params, 'id')]];
}`;

const WORDS =
  'oak steel linen glass small large red blue lamp chair table shelf кружка полка sample with for and'.split(' ');
const FIELD_TYPES = ['str', 'str', 'str', 'int', 'int', 'int/json', 'bool', 'float', 'datetime'];

/** Seeded numbers and words. */
export class Dice {
  readonly #numbers: number[];
  #next = 0;

  constructor(seed: number) {
    this.#numbers = fc.sample(fc.nat(), { seed, numRuns: 65_537, unbiased: true });
  }

  below(limit: number): number {
    return (this.#numbers[this.#next++ % this.#numbers.length] ?? 0) % limit;
  }

  words(count: number): string {
    return Array.from({ length: count }, () => WORDS[this.below(WORDS.length)]).join(' ');
  }

  price(): string {
    return (this.below(1_000_000) / 100).toFixed(2);
  }
}

type Size = { tools: number; commands: number; fields: number; people: number; goods: number };

/** The size of the registry that a real store ships with. */
export const REAL_SIZE: Size = { tools: 20, commands: 145, fields: 757, people: 10, goods: 1000 };

export function sizeAt(scale: number): Size {
  return mapValues(REAL_SIZE, (count) => count * scale);
}

async function insertAll(shop: TestStore, name: string, columns: string, rows: SqlValue[][]): Promise<void> {
  for (const part of chunk(rows, 2000)) {
    await shop.db.run(
      sql`INSERT INTO ${table(name)} (${raw(columns)}) VALUES ${list(part.map((row) => sql`(${list(row)})`))}`,
    );
  }
  await shop.db.run(
    sql`UPDATE {DBNICK}_generator SET gen_value = (SELECT COALESCE(MAX(id), 0) FROM ${table(name)}) WHERE table_name = ${name}`,
  );
}

function times<Item>(count: number, make: (number: number) => Item): Item[] {
  return Array.from({ length: count }, (_, at) => make(at + 1));
}

async function addRegistry(shop: TestStore, dice: Dice, size: Size): Promise<void> {
  const nodes: SqlValue[][] = [];
  const toolIds = times(size.tools, (tool) => {
    const folderId = Math.floor((tool - 1) / 10) * 11 + 1;
    if (tool % 10 === 1) nodes.push([folderId, `Folder ${folderId}`, '', 0, 0, nodes.length, 1, '']);
    return nodes.push([
      nodes.length + 1,
      `Tool ${tool}`,
      `${dice.words(14)}. ${dice.words(50)}.`,
      folderId,
      1,
      nodes.length,
      0,
      `bench_agent_t${tool}.php`,
    ]);
  });
  await insertAll(shop, 'agent_tool', 'id, name, descr, tindex, tlevel, absindex, folder, unit', nodes);
  await insertAll(
    shop,
    'agent_tool_command',
    'id, tool_id, name, descr, pos',
    times(size.commands, (id) => [id, toolIds[id % size.tools] ?? 0, `CmdWork${id}`, dice.words(30), id]),
  );
  const fields = times(size.fields, (id) => [
    id,
    (id % size.commands) + 1,
    `field_${id}`,
    dice.words(10),
    FIELD_TYPES[dice.below(FIELD_TYPES.length)] ?? '',
    id,
  ]);
  await insertAll(shop, 'agent_tool_param', 'id, command_id, name, descr, value_type, pos', fields);
  for (const tool of times(size.tools, Number)) {
    const ids = times(size.commands, Number).filter((id) => id % size.tools === tool - 1);
    const body = (id: number): string =>
      `function CmdWork${id}($userId, $params)\n{\n${'    $rows = MELBIS()->SqlSelect(__LINE__, "SELECT 1", $params);\n'.repeat(20)}    return ['result' => true, 'tables' => ['rows' => $rows]];\n}\n`;
    await shop.writeUnit(
      `bench_agent_t${tool}.php`,
      `<?php\nnamespace BENCH_AGENT_T${tool};\n${ids.map(body).join('\n')}`,
    );
    await shop.writeUnit(`bench_agent_t${tool}.json`, '{"includes":[]}');
  }
}

async function addPeople(shop: TestStore, dice: Dice, size: Size): Promise<void> {
  await insertAll(
    shop,
    'user_group',
    'id, name, pos',
    times(10, (group) => [group + 1, `Sample group ${group}`, group]),
  );
  await insertAll(
    shop,
    'user',
    'id, login, name, group_id',
    times(size.people, (user) => [user + 1, `sample${user}`, `Sample employee ${user}`, dice.below(10) + 2]),
  );
  await insertAll(
    shop,
    'agent_tool_right',
    'id, command_id, group_id',
    times(size.commands, (id) => [id, id, dice.below(10) + 2]),
  );
}

/** A MyISAM store of this size, with `clerk`, a plain employee who may call the goods tool. */
export async function generateStore(seed: number, size: Size): Promise<TestStore> {
  const dice = new Dice(seed);
  const shop = await startTestStore({ engine: 'MyISAM' });
  await addRegistry(shop, dice, size);
  await addPeople(shop, dice, size);
  await shop.addTables({
    goods: 'id INT UNSIGNED PRIMARY KEY, code VARCHAR(32), name VARCHAR(255), price DECIMAL(10,2), edit_time DATETIME',
    price: 'id INT UNSIGNED PRIMARY KEY, code VARCHAR(32), price DECIMAL(10,2)',
  });
  const goods = times(size.goods, (id) => [
    id,
    `SAMPLE-${id}`,
    dice.words(4),
    dice.price(),
    `2026-03-${10 + dice.below(19)} 12:30:00`,
  ]);
  await insertAll(shop, 'goods', 'id, code, name, price, edit_time', goods);
  const commands = {
    CmdOne: { id: 'int!' },
    CmdAll: {},
    CmdImport: { rows: 'jsonl!' },
    CmdRaise: { last: 'int!' },
    CmdRename: { id: 'int!', name: 'str!' },
  };
  const commandIds = await shop.addTool(GOODS.toLowerCase(), { name: 'Goods', commands, php: GOODS_MODULE });
  const clerk = await shop.addUser('clerk');
  for (const command_id of Object.values(commandIds))
    await shop.insert('agent_tool_right', { command_id, user_id: clerk });
  return shop;
}

export function importRows(seed: number): object[] {
  const dice = new Dice(seed);
  return times(IMPORT_ROWS, (id) => ({ id, code: `SAMPLE-${id}`, price: dice.price() }));
}
