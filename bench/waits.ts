import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { joinPrivateServer } from '../electron/core/privateServer/privateServer.ts';
import { type DemoStore, startDemoStore } from '../electron/testing/demoStore.ts';
import { runCli } from '../electron/testing/runCli.ts';
import { scratchFolder } from '../electron/testing/testStore.ts';
import { provideMysql } from '../scripts/mysqlServer.ts';
import { type Comparison, compare, ensure, timed } from './measure.ts';
import { start, startAgent, toolroom } from './processes.ts';

/** `WAITS_ROWS=50000 WAITS_WORK=undo` measures one size, and the work whose name matches. */
const SIZES = (process.env.WAITS_ROWS ?? '50000,500000').split(',').map(Number);
const CHOSEN = new RegExp(process.env.WAITS_WORK ?? '', 'i');
/** The demo's own products, which the shoppers use, lie below this id. */
const FIRST = 1000;
const RAISE = `UPDATE ms_store SET price = price + 1 WHERE id > ${FIRST}`;
const COPY = `INSERT INTO ms_store (id, code_shop, name, price) SELECT ${FIRST} + n, CONCAT('B-', n), 'Sample', 100 FROM ms_number`;

const MODULE = `
function Rows($count, $row) {
    return array_map(fn($n) => ['id' => ${FIRST} + $n] + $row($n), range(1, $count));
}
function CmdBlock($userId, $params) {
    $row = $params['method'] === 'SqlInsertBlock'
        ? fn($n) => ['code_shop' => "B-$n", 'name' => 'Sample', 'price' => 100]
        : fn($n) => ['price' => $params['price']];
    MELBIS()->{$params['method']}(__LINE__, '{DBNICK}_store', Rows($params['count'], $row));
    if ($params['fails']) throw new \\Exception('Failed on purpose');
    return ['result' => true, 'message' => 'Written'];
}
function CmdRaw($userId, $params) {
    MELBIS()->SqlQuery(__LINE__, $params['sql']);
    return ['result' => true, 'message' => 'Written'];
}`;

type Waits = { page: number; order: number; total: number };

/** A demo store on MyISAM, with the numbers from 1 to `count`. */
async function prepare(count: number): Promise<DemoStore> {
  const shop = await startDemoStore({ engine: 'MyISAM' });
  await runCli(['settings', '--store', shop.folder, '--memory-limit', '1536', '--time-limit', '600']);
  const commands = {
    CmdBlock: { method: 'str!', count: 'int!', price: 'int=0', fails: 'int=0' },
    CmdRaw: { sql: 'str!' },
  };
  await shop.addTool('bench_agent_waits', { commands, php: MODULE });
  await shop.addTables({ number: 'n INT UNSIGNED PRIMARY KEY' });
  await shop.rows('INSERT INTO ms_number VALUES (1)');
  for (let have = 1; have < count; have *= 2)
    await shop.rows(`INSERT INTO ms_number SELECT n + ${have} FROM ms_number WHERE n + ${have} <= ${count}`);
  return shop;
}

async function measureSize(count: number): Promise<Comparison[]> {
  await using shop = await prepare(count);
  await using agent = await startAgent(toolroom('mcp', '--store', shop.folder, '--as', 'admin'));
  const env = { SHOP_DATABASE: JSON.stringify(shop.address) };
  await using shoppers = start({
    command: process.execPath,
    args: [resolve('scripts/run.mjs'), 'bench/shopper.ts'],
    env,
  });
  const longestWaits = async (): Promise<Omit<Waits, 'total'>> => {
    shoppers.child.stdin?.write('\n');
    return JSON.parse(await shoppers.nextLine());
  };
  const priced = (price: number): Promise<string[]> =>
    shop.column(`SELECT COUNT(*) FROM ms_store WHERE id > ${FIRST} AND price = ${price}`);
  /** `price` is what all the products must cost afterwards. Null means that they must be gone. */
  const watch = async (name: string, price: number | null, work: () => Promise<unknown>): Promise<Waits> => {
    await longestWaits();
    const total = await timed(work);
    const waits = { ...(await longestWaits()), total };
    const [found] = await priced(price ?? 100);
    ensure(Number(found) === (price === null ? 0 : count), `${name} left ${found} rows at ${price}`);
    console.error(`${count} rows, ${name}: page, order and all of it, in ms: ${Object.values(waits).map(Math.round)}`);
    return waits;
  };
  let lastCall = 0;
  const run = async (command: string, more: object, unit = 'BENCH_AGENT_WAITS'): Promise<void> => {
    const text = await agent.callTool('tool_run', { unit, command, ...more });
    lastCall = Number(/"written":\{"call":(\d+)/.exec(text)?.[1]);
    ensure(lastCall > 0 || text.includes('Failed on purpose'), text);
  };
  const block =
    (method: string, more = {}) =>
    () =>
      run('CmdBlock', { params: { method, count, ...more } });
  const raw = (sql: string) => () => run('CmdRaw', { params: { sql } });
  const product = (command: string, more: object) => () => run(command, more, 'TOOLROOM_AGENT_PRODUCT');
  const undo = async (): Promise<void> => {
    const text = await agent.callTool('tool_undo', { call: lastCall });
    ensure(text.startsWith('{"result":true'), text);
  };
  const rows: Comparison[] = [];
  const measure = async (
    name: string,
    bare: Waits,
    price: number | null,
    work: () => Promise<unknown>,
  ): Promise<void> => {
    const ours = await watch(name, price, work);
    const title = `${name}, ${count.toLocaleString('en')} rows`;
    const add = (who: string, waited: number, bareWait: number): unknown =>
      rows.push(compare(`${title}: the longest wait of ${who}`, 'the bare statement', [[waited], [bareWait]]));
    // Pages and orders wait alike, except that a bare INSERT lets pages read on.
    if (name !== 'INSERT … SELECT') return void add('a page or an order', Math.max(ours.page, ours.order), bare.order);
    add('a page', ours.page, bare.page);
    add('an order', ours.order, bare.order);
  };
  // An earlier DELETE would leave gaps, and then MyISAM lets nobody read beside an INSERT.
  const empty = async (): Promise<void> => {
    await shop.rows(`DELETE FROM ms_store WHERE id > ${FIRST}`);
    await shop.rows('OPTIMIZE TABLE ms_store');
  };

  const bareInsert = await watch('bare INSERT … SELECT', 100, () => shop.rows(COPY));
  if (CHOSEN.test('INSERT … SELECT')) {
    await empty();
    await measure('INSERT … SELECT', bareInsert, 100, raw(COPY));
  }
  if (CHOSEN.test('SqlInsertBlock and its undo')) {
    await empty();
    await measure('SqlInsertBlock', bareInsert, 100, block('SqlInsertBlock'));
    await measure('Undo of added rows', bareInsert, null, undo);
    await empty();
    await shop.rows(COPY);
  }
  // A product is priced by whoever may do so in one of its sections.
  await shop.rows(`INSERT IGNORE INTO ms_topic_store (id, topic_id, store_id)
    SELECT ${FIRST} + n, (SELECT MAX(id) FROM ms_topic), ${FIRST} + n FROM ms_number`);
  let price = 100;
  const bareRuns: Waits[] = [];
  while (bareRuns.length < 3) bareRuns.push(await watch('bare UPDATE', ++price, () => shop.rows(RAISE)));
  const bare = bareRuns.toSorted((a, b) => a.total - b.total)[1] as Waits;
  if (CHOSEN.test('One UPDATE and its undo')) {
    await measure('One UPDATE', bare, price + 1, raw(RAISE));
    await measure('Undo of changed rows', bare, price, undo);
  }
  for (const method of ['SqlUpdateBlock', 'SqlInsertUpdateBlock'].filter((name) => CHOSEN.test(name)))
    await measure(method, bare, ++price, block(method, { price }));
  if (CHOSEN.test('Rollback'))
    await measure(
      'SqlUpdateBlock and its rollback',

      bare,
      price,
      block('SqlUpdateBlock', { price: 1, fails: 1 }),
    );
  if (CHOSEN.test('The price import')) {
    const file = join(shop.folder, 'list.json');
    const list = Array.from({ length: count }, (_, at) => ({ code: `B-${at + 1}`, price: 110 }));
    await writeFile(file, JSON.stringify({ rows: list }));
    price = 110;
    await measure('The price import', bare, price, product('CmdPriceImport', { params_source: file }));
  }
  if (CHOSEN.test('Repricing')) {
    const params = { query: { store: { field: 'name', op: 'eq', value: 'Sample' } }, percent: 100 };
    await measure('Repricing', bare, 2 * price, product('CmdReprice', { params }));
  }
  return rows;
}

/** How long a page and an order wait for Toolroom's writes, on MySQL 8.4 with MyISAM as real shops have it. */
export async function waits(): Promise<Comparison[]> {
  const outer = { ...process.env };
  process.env.TOOLROOM_MYSQLD = await provideMysql('the waits');
  const server = await joinPrivateServer(await scratchFolder('mysql'), randomBytes(16).toString('hex'));
  process.env.TOOLROOM_TEST_DATABASE = JSON.stringify(server.address);
  try {
    const rows: Comparison[] = [];
    for (const count of SIZES) rows.push(...(await measureSize(count)));
    return rows;
  } finally {
    await server.leave();
    delete process.env.TOOLROOM_MYSQLD;
    Object.assign(process.env, outer);
  }
}
