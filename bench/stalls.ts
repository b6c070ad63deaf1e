import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serialize } from 'node:v8';
import type { TestStore } from '../electron/testing/testStore.ts';
import { GOODS, GOODS_ROWS, generateStore, importRows, sizeAt } from './data.ts';
import { alone, ensure, inTurn, type Row, sized } from './measure.ts';

const SIZE = { ...sizeAt(sized(100)), goods: GOODS_ROWS };

/** Milliseconds that this thread has run. On Linux other programs' work does not count; elsewhere it does. */
function threadTime(): number {
  if (process.platform !== 'linux') return performance.now();
  return Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;
}

/** The longest stretch in which no timer could fire, while `work` runs and its answer is copied as Electron's IPC would. */
async function longestStall(work: () => Promise<unknown>): Promise<number> {
  let [last, longest] = [threadTime(), 0];
  const timer = setInterval(() => {
    const now = threadTime();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 1);
  serialize(await work());
  await sleep(50);
  clearInterval(timer);
  return longest;
}

/** The desktop's main process holds the engine, so its window is frozen for as long as these stalls last. */
export async function stalls(_shop: TestStore, seed: number): Promise<Row[]> {
  await using shop = await generateStore(seed, SIZE);
  const { owner } = shop;
  let lastCall = 0;
  const call = (command: string, fields: object, rehearse = false) => {
    const params = JSON.stringify(fields);
    return async (): Promise<unknown> => {
      const outcome = await owner.call('tools.run', { unit: GOODS, command, params, rehearse });
      ensure(outcome.kind === 'answer' && outcome.result, command);
      lastCall = outcome.written?.call ?? lastCall;
      return outcome;
    };
  };
  const undo = async (): Promise<void> =>
    ensure((await owner.call('undo.run', { of: [lastCall] })).state === 'done', 'not undone');
  let source = new Uint8Array();
  const compare = async (differences: number): Promise<unknown> => {
    const comparison = await owner.call('archive.compare', { source });
    ensure(comparison.differences.length === differences, comparison.differences.length);
    return comparison;
  };
  const { commands } = SIZE;
  const works: Record<string, () => Promise<unknown>> = {
    'Reading the goods': call('CmdAll', {}),
    'Rehearsing an update of all goods': call('CmdRaise', { last: GOODS_ROWS }, true),
    'Updating all goods': call('CmdRaise', { last: GOODS_ROWS }),
    'Undoing the update': undo,
    'Importing prices': call('CmdImport', { rows: importRows(seed) }),
    'Undoing the import': undo,
    'Exporting the tools': async () => {
      const exported = await owner.call('archive.export', {});
      source = new Uint8Array(exported.content);
      return exported;
    },
    'Comparing them, with no difference': () => compare(0),
    'Comparing them, with every command changed': async () => {
      await shop.rows(`UPDATE ms_agent_tool_command SET descr = CONCAT(descr, '.') WHERE id <= ${commands}`);
      return compare(commands);
    },
  };
  const samples = await inTurn(
    3,
    0,
    Object.values(works).map((work) => () => longestStall(work)),
  );
  // The worst and not the median, since only the first round meets a cold process.
  return Object.keys(works).map((work, at) => alone(`${work}: the longest stall`, [Math.max(...(samples[at] ?? []))]));
}
