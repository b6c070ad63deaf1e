import { setTimeout as sleep } from 'node:timers/promises';
import { startTestStore, type TestStore } from '../electron/testing/testStore.ts';
import { addSqlTool } from '../electron/testing/writes.ts';
import { MIB } from '../shared/util/limits.ts';
import { ensure, type Figure, figureOf, inTurn, timed } from './measure.ts';

const PRODUCTS = 200_000;
/** Just under the size at which the oldest records go. */
const RECORD_BYTES = 1000 * MIB;
const JOURNAL_ROWS = 1_000_000;
const WOK = { table: 'store', id: '123456' };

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
export async function history(): Promise<{ work: string; figure: Figure }[]> {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  const { owner } = shop;
  await addProducts(shop);
  const tool = await addSqlTool(shop);
  const rows: { work: string; figure: Figure }[] = [];
  const measure = async (work: string, rounds: number, sample: () => Promise<number>): Promise<void> => {
    const [times = []] = await inTurn(rounds, rounds > 1 ? 1 : 0, [sample]);
    rows.push({ work, figure: figureOf(times) });
  };
  let call = 0;
  const write = (statement: string) => (): Promise<number> =>
    timed(async () => {
      const { written } = await tool.run(statement);
      ensure(written !== undefined, statement);
      call = written.call;
    });
  await measure('Repricing all products', 1, write('UPDATE ms_store SET price = price + 1, update_time = NOW()'));
  await measure('Reading that call into the index, later', 1, () => timed(() => shop.app.thingIndex.catchUp(600_000)));
  await measure('Viewing that call', 1, () => timed(() => owner.call('changes.view', { source: { call } })));
  await fillRecord(shop, call);
  await fillJournal(shop);

  const finding = (text: string, isFound: boolean) => (): Promise<number> =>
    timed(async () => {
      const { things } = await owner.call('history.find', { text });
      ensure(things.length > 0 === isFound, text);
    });
  await measure('Finding one product by its name', 7, finding('iron wok', true));
  await measure('Finding one by its article', 7, finding(`sample-${WOK.id}`, true));
  await measure('Finding a word that a third of them have', 7, finding('кружка', true));
  await measure('Finding nothing', 7, finding('teapot', false));
  await measure("Opening a product's history, with its latest 10 changes", 7, () =>
    timed(async () => ensure((await owner.call('history.ofThing', WOK)).entries.length === 10, 'no history')),
  );
  const smallWrite = write('UPDATE ms_store SET price = price + 1 WHERE id = 1');
  await measure('A small write', 5, smallWrite);
  await measure('The same beside 12 searches of things and 12 of a full journal', 1, async () => {
    const searches = Array.from({ length: 12 }, (_, at) => [
      owner.call('history.find', { text: `teapot ${at}`, isThorough: true }),
      owner.call('activity.calls', { filter: { text: `teapot ${at}` } }),
    ]);
    const ended = Promise.allSettled(searches.flat());
    await sleep(200);
    const ms = await smallWrite();
    await ended;
    return ms;
  });
  return rows;
}
