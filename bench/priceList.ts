import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DemoStore, startDemoStore } from '../electron/testing/demoStore.ts';
import { runCli } from '../electron/testing/runCli.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { writeXlsx } from '../shared/sheets/writeXlsx.ts';
import { Dice, IMPORT_ROWS } from './data.ts';
import { type Comparison, compare, ensure, inTurn, memoryOf, timed } from './measure.ts';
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
const MAPPING = { columns: { code: 'Article', price: 'Price' }, numbers: ['price'] };
const FIRST_ID = 1000;

/** Gives the store this many products, and writes a list that changes the price of each. */
async function prepare(shop: DemoStore, dice: Dice, count: number): Promise<string> {
  await shop.rows(`DELETE FROM ms_store WHERE id > ${FIRST_ID}`);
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
  // The module needs more than the default limits for 500,000 rows.
  await runCli(['settings', '--store', shop.folder, '--memory-limit', '1536', '--time-limit', '600']);
  const dice = new Dice(seed);
  const reset = (): Promise<unknown> => shop.rows('UPDATE ms_store SET price = 100');
  const ours = (file: string, count: number) => async (): Promise<Sample> => {
    await reset();
    await using agent = await startAgent(toolroom('mcp', '--store', shop.folder, '--as', 'admin'));
    await sleep(1000);
    const call = { unit: 'TOOLROOM_AGENT_PRODUCT', command: 'CmdPriceImport', rows_source: { file, ...MAPPING } };
    const ms = await timed(async () => {
      const text = await agent.callTool('tool_run', call);
      ensure(text.startsWith('{') && JSON.parse(text).written?.tables[0].changed === count, text);
    });
    return { ms, MiB: memoryOf(agent.child.pid, 'VmHWM') };
  };
  const file = await prepare(shop, dice, IMPORT_ROWS);
  const native = async (): Promise<Sample> => {
    await reset();
    const args = ['-d', 'memory_limit=-1', resolve('bench/peers/workbook.php'), file];
    await using php = start({ command: 'php', args, env: databaseOf(shop) });
    const ms = await timed(async () => {
      const text = await php.nextLine();
      ensure(text === `{"changed":${IMPORT_ROWS}}`, text);
    });
    return { ms, MiB: memoryOf(php.child.pid, 'VmHWM') };
  };
  const [small = [], peer = []] = await inTurn(3, 1, [ours(file, IMPORT_ROWS), native]);
  const large = [await ours(await prepare(shop, dice, 10 * IMPORT_ROWS), 10 * IMPORT_ROWS)()];
  return (['ms', 'MiB'] as const).flatMap((unit) => {
    const of = (...sides: Sample[][]): number[][] => sides.map((samples) => samples.map((sample) => sample[unit]));
    const work = (rows: string): string =>
      `${unit === 'ms' ? 'A' : 'Peak memory for a'} ${rows}-row workbook into prices`;
    return [
      compare(work('50,000'), 'native PHP with SimpleXML', 0.5, of(small, peer), unit),
      compare(work('500,000'), '50,000 rows', 12, of(large, small), unit),
    ];
  });
}
