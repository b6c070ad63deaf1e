import { startTestStore, type TestStore } from '../electron/testing/testStore.ts';
import { addSqlTool } from '../electron/testing/writes.ts';
import { MIB } from '../shared/util/limits.ts';
import { alone, counted, ensure, inTurn, type Row, sized, timed } from './measure.ts';

const PRODUCTS = sized(200_000);
/** Just under the size at which the oldest records go. */
const RECORD_BYTES = sized(1000) * MIB;
const JOURNAL_ROWS = sized(1_000_000);
const WOK = { table: 'store', id: String(sized(123_450)) };

/** A thousand numbers from 0, as the table `alias` with the column `n`. */
function thousand(alias: string): string {
  return `(SELECT id AS n FROM ms_thousand) ${alias}`;
}

async function addProducts(shop: TestStore): Promise<void> {
  const text = "CHAR(255) NOT NULL DEFAULT ''";
  await shop.addTables({
    thousand: 'id INT PRIMARY KEY',
    store: `id INT UNSIGNED PRIMARY KEY, code_shop ${text}, code_prov ${text}, code_made ${text}, name ${text}, descr TEXT,
      price DECIMAL(10,2), update_time DATETIME, KEY (code_shop(80)), KEY (code_prov(80)), KEY (code_made(80))`,
  });
  await shop.rows(`INSERT INTO ms_thousand VALUES ${Array.from({ length: 1000 }, (_, n) => `(${n})`)}`);
  await shop.rows(`INSERT INTO ms_store (id, code_shop, name, descr, price)
    SELECT id, CONCAT('SAMPLE-', id), CONCAT('Sample ', ELT(id % 3 + 1, 'lamp ', 'кружка ', 'oak shelf '), MD5(id)),
      REPEAT('Sample words. ', 30), CRC32(id) % 100000 / 100
    FROM (SELECT a.n * 1000 + b.n + 1 AS id FROM ${thousand('a')}, ${thousand('b')} WHERE a.n < ${PRODUCTS / 1000}) ids ORDER BY id`);
  await shop.rows(`UPDATE ms_store SET name = 'Cast iron wok' WHERE id = ${WOK.id}`);
}

/** Copies one call with its record and its rows of the index, as if it had been made again and again. */
async function fillRecord(shop: TestStore, call: number): Promise<void> {
  const [{ bytes } = {}] = await shop.rows(`SELECT record_bytes AS bytes FROM ms_toolroom_call WHERE id = ${call}`);
  const tables = { call: 'id', part: 'call_id', thing_call: 'call_id' };
  for (const [name, key] of Object.entries(tables)) {
    const columns = (await shop.rows(`SHOW COLUMNS FROM ms_toolroom_${name}`)).map(({ Field }) => String(Field));
    for (let copy = 1; copy < Math.floor(RECORD_BYTES / Number(bytes)); copy++)
      await shop.rows(`INSERT INTO ms_toolroom_${name}
        SELECT ${columns.map((column) => (column === key ? call + copy : column))} FROM ms_toolroom_${name} WHERE ${key} = ${call}`);
  }
}

async function fillJournal(shop: TestStore): Promise<void> {
  await shop.rows(`INSERT INTO ms_toolroom_call
      (at, caller_id, user_id, door, client, unit, command, params, is_cut, attachments, rehearsed, verdict, reason, ms)
    SELECT ${Date.now() - 2 * JOURNAL_ROWS} + a.n * 1000 + b.n, 1, 1, 'mcp', 'bench', 'SAMPLE', 'CmdOne', '{"id":1}', 0, 0, 0, 'done', '', 1
    FROM ${thousand('a')}, ${thousand('b')} WHERE a.n < ${JOURNAL_ROWS / 1000 - 2} ORDER BY a.n, b.n`);
}

/** Finding a thing and opening its history, with 200,000 products that every call of a full record has repriced. */
export async function history(): Promise<Row[]> {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  const { owner } = shop;
  await addProducts(shop);
  const tool = await addSqlTool(shop);
  const { written } = await tool.run('UPDATE ms_store SET price = price + 1, update_time = NOW()');
  ensure(written !== undefined, 'nothing was written');
  await shop.app.thingIndex.catchUp(600_000);
  await fillRecord(shop, written.call);
  await fillJournal(shop);

  const find = async (): Promise<void> =>
    ensure((await owner.call('history.find', { text: 'iron wok' })).things[0]?.id === WOK.id, 'no wok');
  const open = async (): Promise<void> =>
    ensure((await owner.call('history.ofThing', WOK)).entries.length === 10, 'no history');
  const [finding = [], opening = []] = await inTurn(7, 1, [() => timed(find), () => timed(open)]);
  return [
    alone(`Finding a product by its name, among ${counted(PRODUCTS)}`, finding),
    alone('Opening its history, with its latest 10 changes', opening),
  ];
}
