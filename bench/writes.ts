import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestStore } from '../electron/testing/testStore.ts';
import { smallCall } from './agentCalls.ts';
import { Dice, GOODS, GOODS_ROWS, generateStore, IMPORT_ROWS, importRows } from './data.ts';
import { type Comparison, compare, ensure, inTurn, memoryOf, timedAfter } from './measure.ts';
import { bareOn } from './peers/bare.ts';
import { FIRST_RELEASE, firstRelease, handToFirstRelease, installFirstRelease } from './peers/firstRelease.ts';
import { type Launch, type McpProcess, start, startAgent, toolroom } from './processes.ts';

const SMALL = { tools: 20, commands: 145, fields: 757, people: 10 };

type Side = { shop: TestStore; agent: McpProcess };

async function call(agent: McpProcess, command: string, more: object, proof: string): Promise<string> {
  const text = await agent.callTool('tool_run', { unit: GOODS, command, ...more });
  ensure(text.includes(proof), text);
  return text;
}

/** Adds copies of the goods under new ids, until there are `times` as many. */
async function multiply(shop: TestStore, times: number): Promise<void> {
  for (let copy = 1; copy < times; copy++)
    await shop.rows(
      `INSERT INTO ms_goods SELECT id + ${copy * GOODS_ROWS}, code, name, price, edit_time FROM ms_goods WHERE id <= ${GOODS_ROWS}`,
    );
}

/** What recording, undo and the rehearsal's overlay cost, against the release that had none of them. */
export async function writesAgainstFirstRelease(_shop: TestStore, seed: number): Promise<Comparison[]> {
  installFirstRelease();
  const dice = new Dice(seed);
  await using now = await generateStore(seed, { ...SMALL, goods: GOODS_ROWS });
  await using then = await generateStore(seed, { ...SMALL, goods: GOODS_ROWS });
  await using few = await generateStore(seed, { ...SMALL, goods: 1000 });
  await handToFirstRelease(then);
  const asClerk = ({ folder }: TestStore): string[] => ['--store', folder, '--as', 'clerk'];
  await using agent = await startAgent(toolroom('mcp', ...asClerk(now)));
  await using oldAgent = await startAgent(firstRelease('mcp', ...asClerk(then)));
  await using fewAgent = await startAgent(toolroom('mcp', ...asClerk(few)));
  const sides = [
    { shop: now, agent },
    { shop: then, agent: oldAgent },
  ];
  const apart = (pause: number, work: () => Promise<unknown>) => () => timedAfter(pause, work);
  const both = (rounds: number, warmUps: number, pause: number, work: (side: Side) => Promise<unknown>) =>
    inTurn(
      rounds,
      warmUps,
      sides.map((side) => apart(pause, () => work(side))),
    );
  const against = (work: string, goal: number, samples: number[][]): Comparison =>
    compare(work, `Toolroom ${FIRST_RELEASE}`, goal, samples);
  let renames = 0;
  const rename = (who: McpProcess, rehearse = false): Promise<string> =>
    call(
      who,
      'CmdRename',
      { params: { id: dice.below(1000) + 1, name: `Sample ${renames++}` }, rehearse },
      '"changed":1',
    );
  const raise = (who: McpProcess): Promise<string> =>
    call(who, 'CmdRaise', { params: { last: IMPORT_ROWS } }, `"changed":${IMPORT_ROWS}`);
  const undone = async (write: () => Promise<string>): Promise<number> => {
    const { written } = JSON.parse(await write());
    return timedAfter(50, async () =>
      ensure((await agent.callTool('tool_undo', { call: written.call })).startsWith('{"result":true'), 'not undone'),
    );
  };
  const file = join(now.folder, 'import.json');
  await writeFile(file, JSON.stringify({ rows: importRows(seed) }));
  const importing =
    ({ shop, agent }: Side) =>
    async (): Promise<number> => {
      await shop.rows('TRUNCATE ms_price');
      return apart(300, () => call(agent, 'CmdImport', { params_source: file }, `"added":${IMPORT_ROWS}`))();
    };
  const oneCall = ['call', GOODS, 'CmdOne', '--params', '{"id":1}'];
  const oneShot = (launch: Launch) =>
    apart(300, async () => {
      await using child = start(launch);
      ensure((await child.nextLine()).includes('SAMPLE-1'), 'no row');
    });

  const rows = [
    against(
      'A one-row read',
      1.05,
      await both(200, 200, 15, ({ agent }) =>
        call(agent, 'CmdOne', { params: { id: dice.below(GOODS_ROWS) + 1 } }, 'SAMPLE-'),
      ),
    ),
    against(
      'A pool of 200 one-row reads',
      1.05,
      await both(9, 2, 200, async ({ agent }) => {
        const text = await agent.callTool('tool_pool', {
          pool: Array.from({ length: 200 }, () => smallCall(dice, GOODS_ROWS)),
        });
        ensure(text.startsWith('{"result":true'), text);
      }),
    ),
    against(
      'A 100,000-row read',
      1.05,
      await both(9, 1, 300, ({ agent }) => call(agent, 'CmdAll', {}, `"rows":${GOODS_ROWS}`)),
    ),
    against('A one-row write', 2, await both(200, 200, 15, ({ agent }) => rename(agent))),
    against('A 50,000-row update', 2, await both(9, 2, 300, ({ agent }) => raise(agent))),
    against('A 50,000-row import', 1.3, await inTurn(9, 2, sides.map(importing))),
    against('Rehearsing one row of 100,000', 0.02, await both(5, 1, 100, ({ agent }) => rename(agent, true))),
    against(
      'A one-shot `toolroom call`',
      0.5,
      await inTurn(
        9,
        1,
        [
          toolroom(...asClerk(now), ...oneCall),
          firstRelease(...asClerk(then), ...oneCall),
          bareOn(now, { unit: GOODS, command: 'CmdOne', params: { id: 1 } }),
        ].map(oneShot),
      ),
    ),
    compare(
      'Undoing one row',
      'its call',
      2,
      await inTurn(50, 20, [() => undone(() => rename(agent)), apart(50, () => rename(agent))]),
    ),
    compare(
      'Undoing 50,000 rows',
      'its call',
      2,
      await inTurn(5, 1, [() => undone(() => raise(agent)), apart(300, () => raise(agent))]),
    ),
  ];
  await multiply(now, 10);
  const peakAfter = async (last: number): Promise<number[]> => {
    await using fresh = await startAgent(toolroom('mcp', ...asClerk(now)));
    await call(fresh, 'CmdRaise', { params: { last } }, `"changed":${last}`);
    return [memoryOf(fresh.child.pid, 'VmHWM')];
  };
  return [
    ...rows,
    compare(
      'Rehearsing one row of 1,000,000',
      'one of 1,000',
      2,
      await inTurn(
        50,
        20,
        [agent, fewAgent].map((who) => apart(15, () => rename(who, true))),
      ),
    ),
    compare(
      'Peak memory recording 1,000,000 rows',
      '200,000 rows',
      1.2,
      [await peakAfter(1_000_000), await peakAfter(200_000)],
      'MiB',
    ),
  ];
}
