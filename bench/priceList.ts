import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DemoStore, startDemoStore } from '../electron/testing/demoStore.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { writeXlsx } from '../shared/sheets/writeXlsx.ts';
import { Dice, IMPORT_ROWS } from './data.ts';
import { type Comparison, compare, counted, ensure, inTurn, peakMemoryOf, timed } from './measure.ts';
import { databaseOf } from './peers/classic.ts';
import { start, startAgent, toolroom } from './processes.ts';

type Sample = { ms: number; MiB: number };

const HEADER = [
  'No',
  'Article',
  'Name',
  'Brand',
  'Group',
  'Price',
  'Cost',
  'Stock',
  'Pack',
  'Weight',
  'Volume',
  'Warranty',
];
export const PRICE_IMPORT = { unit: 'TOOLROOM_AGENT_PRODUCT', command: 'CmdPriceImport' };
export const MAPPING = { columns: { code: 'Article', price: 'Price' }, numbers: ['price'] };
export const FIRST_ID = 1000;

/** Gives the store this many products, and writes a list that changes the price of each. */
export async function addListedProducts(shop: DemoStore, dice: Dice, count: number): Promise<string> {
  await shop.rows(
    `INSERT INTO ms_store (id, code_shop, name) SELECT ${FIRST_ID} + seq, CONCAT('B-', seq), 'Sample' FROM seq_1_to_${count}`,
  );
  await shop.rows(`INSERT IGNORE INTO ms_topic_store (id, topic_id, store_id)
    SELECT id, (SELECT MAX(id) FROM ms_topic), id FROM ms_store WHERE id > ${FIRST_ID}`);
  const rows = Array.from({ length: count }, (_, at) => [
    ...[String(at + 1), `B-${at + 1}`, dice.words(4), dice.words(1), dice.words(1)],
    ...[(101 + dice.below(3000) / 100).toFixed(2), dice.price()],
    ...Array.from({ length: 5 }, () => String(dice.below(100))),
  ]);
  const file = join(shop.folder, 'list.xlsx');
  await writeFile(file, writeXlsx([HEADER, ...rows]));
  return file;
}

/** A workbook of 12 columns goes into the demo's prices. Each sample has a new process, whose peak is then its own. */
export async function priceList(_shop: TestStore, seed: number): Promise<Comparison[]> {
  await using shop = await startDemoStore({ engine: 'MyISAM' });
  const file = await addListedProducts(shop, new Dice(seed), IMPORT_ROWS);
  const reset = (): Promise<unknown> => shop.rows('UPDATE ms_store SET price = 100');
  const ours = async (): Promise<Sample> => {
    await reset();
    await using agent = await startAgent(toolroom('mcp', '--store', shop.folder, '--as', 'admin'));
    await sleep(1000);
    const call = { ...PRICE_IMPORT, rows_source: { file, ...MAPPING } };
    const ms = await timed(async () => {
      const text = await agent.callTool('tool_run', call);
      ensure(text.startsWith('{') && JSON.parse(text).written?.tables[0].changed === IMPORT_ROWS, text);
    });
    return { ms, MiB: peakMemoryOf(agent.child.pid) };
  };
  const native = async (): Promise<Sample> => {
    await reset();
    const args = ['-d', 'memory_limit=-1', resolve('bench/peers/workbook.php'), file];
    await using php = start({ command: 'php', args, env: databaseOf(shop) });
    const ms = await timed(async () => {
      const text = await php.nextLine();
      ensure(text === `{"changed":${IMPORT_ROWS}}`, text);
    });
    return { ms, MiB: peakMemoryOf(php.child.pid) };
  };
  const samples = await inTurn(3, 1, [ours, native]);
  const column = (unit: keyof Sample): number[][] => samples.map((side) => side.map((sample) => sample[unit]));
  return [
    compare(`A workbook of ${counted(IMPORT_ROWS)} rows into prices, recorded for undo`, 'Native PHP', column('ms')),
    compare('Peak memory meanwhile', 'Native PHP', column('MiB'), 'MiB'),
  ];
}
