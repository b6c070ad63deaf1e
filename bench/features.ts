import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import type { Client } from '../electron/client/client.ts';
import { connectToServer } from '../electron/client/remote.ts';
import { runCli } from '../electron/testing/runCli.ts';
import { changesBy } from '../electron/testing/sampleRegistry.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { browserOptions } from '../scripts/browser.ts';
import type { RowChange } from '../shared/registry/changeSet.ts';
import type { Registry } from '../shared/registry/registry.ts';
import { agentOn } from './agentCalls.ts';
import { GOODS, generateStore, type Size } from './data.ts';
import { type Comparison, compare, ensure, type Figure, figureOf, inTurn, timed, timedAfter } from './measure.ts';
import { FIRST_RELEASE, firstRelease, handToFirstRelease, installFirstRelease } from './peers/firstRelease.ts';
import { type McpProcess, start, startAgent, toolroom } from './processes.ts';
import { openToolroom, timeClick } from './window.ts';

/** The size of the registry that a real store ships with. */
const REAL_SIZE: Size = { tools: 20, commands: 145, fields: 757, people: 10, goods: 1000 };
export const SCALES = [1, 10, 100];
const JOURNAL_ROWS = 10_000;

/** One figure for each of the scales. */
export type FeatureRow = { feature: string; door: string; figures: Figure[] };

type Timings = Record<string, () => Promise<number>>;

export function sizeAt(scale: number): Size {
  return Object.fromEntries(Object.entries(REAL_SIZE).map(([name, count]) => [name, count * scale])) as Size;
}

export async function editedRows(client: Client, edit: (registry: Registry) => void): Promise<RowChange[]> {
  return changesBy(await client.call('registry.get', {}), edit);
}

export function rewordFields({ fields }: Registry): void {
  for (const field of fields.slice(0, 200)) field.descr += '!';
}

function rewordField({ fields: [first] }: Registry): void {
  if (first) first.descr += '!';
}

function moveBranch({ nodes }: Registry): void {
  const [first] = nodes;
  if (first) first.pos = nodes.length * 2;
}

const small = { unit: GOODS, command: 'CmdOne', params: '{"id":1}' };
const rename = { unit: GOODS, command: 'CmdRename', params: '{"id":1,"name":"Renamed"}', rehearse: true };

/** A write that changes its row each time. */
function newName(): typeof small {
  return { unit: GOODS, command: 'CmdRename', params: JSON.stringify({ id: 2, name: randomUUID() }) };
}

async function writtenCall(client: Client): Promise<number> {
  const outcome = await client.call('tools.run', newName());
  ensure('written' in outcome && outcome.written !== undefined, 'nothing was written');
  return outcome.written.call;
}

function overApi(client: Client, archive: Uint8Array): Timings {
  const saving = (edit: (registry: Registry) => void) => async (): Promise<number> => {
    const rows = await editedRows(client, edit);
    return timed(async () =>
      ensure((await client.call('registry.save', { summary: 'Bench', rows })).id !== null, 'nothing was saved'),
    );
  };
  const calling = (request: typeof small) => () =>
    timed(async () => ensure((await client.call('tools.run', request)).verdict === 'done', request.command));
  return {
    'Read the registry and people': () =>
      timed(() => Promise.all([client.call('registry.get', {}), client.call('people.get', {})])),
    'Save one edit': saving(rewordField),
    'Save 200 rows': saving(rewordFields),
    'Move a branch past all others': saving(moveBranch),
    'List tools': () => timed(() => client.call('tools.list', {})),
    'A small call': calling(small),
    'Rehearse a write': calling(rename),
    'A write': () => calling(newName())(),
    'Undo a write': async () => {
      const of = [await writtenCall(client)];
      return timed(async () => ensure((await client.call('undo.run', { of })).state === 'done', 'not undone'));
    },
    'Check again': () => timed(() => client.call('units.check', {})),
    Export: () => timed(() => client.call('archive.export', {})),
    Compare: () => timed(() => client.call('archive.compare', { source: archive })),
    'A page of the journal': () =>
      timed(() => client.call('activity.calls', { filter: { verdicts: ['not_granted'] } })),
  };
}

function overCli(shop: TestStore): Timings {
  const archive = join(shop.folder, 'bench.zip');
  const running =
    (...args: string[]) =>
    () =>
      timed(() =>
        runCli(['--store', shop.folder, ...args]).then(({ code, stderr }) => ensure(code === 0, `${args}: ${stderr}`)),
      );
  return {
    'List tools': running('list'),
    'A small call': running('call', GOODS, small.command, '--params', small.params),
    'Rehearse a write': running('call', GOODS, rename.command, '--params', rename.params, '--rehearse'),
    'A write': () => running('call', GOODS, rename.command, '--params', newName().params)(),
    'Undo a write': async () => running('undo', String(await writtenCall(shop.owner)))(),
    'Check from cold': running('check'),
    Export: running('export', '--output', archive),
    Compare: running('compare', archive),
  };
}

async function fillJournal(shop: TestStore, rows: number): Promise<void> {
  const columns =
    'at, caller_id, user_id, door, client, unit, command, params, is_cut, attachments, rehearsed, verdict, reason, ms';
  const thousand = `(SELECT id FROM ms_goods WHERE id <= 1000)`;
  await shop.rows(`INSERT INTO ms_toolroom_call (${columns})
    SELECT ${Date.now() - rows} + a.id * 1000 + b.id - 1001, 1, 1, 'mcp', 'bench', '${GOODS}', 'CmdOne', '{}', 0, 0, 0, IF(b.id % 50, 'done', 'not_granted'), '', 1
    FROM ${thousand} a, ${thousand} b WHERE a.id <= ${rows / 1000} ORDER BY a.id, b.id`);
}

async function timeAll(
  door: string,
  timings: Timings,
  rounds: number,
  warmUps: number,
): Promise<[string, string, Figure][]> {
  const figures: [string, string, Figure][] = [];
  for (const [feature, sample] of Object.entries(timings))
    figures.push([feature, door, figureOf((await inTurn(rounds, warmUps, [sample]))[0] ?? [])]);
  return figures;
}

async function overWindow(shop: TestStore): Promise<[string, string, Figure][]> {
  await using browser = await chromium.launch(browserOptions());
  const visit = async (): Promise<number[]> => {
    await using opened = await openToolroom(browser, shop);
    const screen = (name: string): ReturnType<typeof opened.page.getByRole> =>
      opened.page.getByRole('navigation').getByRole('button', { name });
    await opened.page.waitForTimeout(1000);
    const matrix = await timeClick(screen('Access'), 'Sample group 1');
    const journal = await timeClick(screen('Activity'), 'CmdOne');
    await screen('Tools').click();
    await opened.page.waitForTimeout(1000);
    return [opened.ms, matrix.ms, journal.ms];
  };
  const [visits = []] = await inTurn(3, 0, [visit]);
  return ['Launch', 'Open the matrix', 'Open the journal'].map((feature, at) => [
    feature,
    'window',
    figureOf(visits.map((times) => times[at] ?? 0)),
  ]);
}

async function atScale(seed: number, scale: number): Promise<[string, string, Figure][]> {
  await using shop = await generateStore(seed, sizeAt(scale));
  await fillJournal(shop, JOURNAL_ROWS * scale);
  const { content: bytes } = await shop.owner.call('archive.export', {});
  const figures = [...(await overWindow(shop)), ...(await timeAll('API', overApi(shop.owner, bytes), 5, 1))];

  await using server = start(toolroom('serve', '--store', shop.folder, '--port', '0'));
  const { secret: key } = await shop.owner.call('keys.issue', { name: 'bench' });
  const remote = await connectToServer({ url: await server.nextLine(), key }, { door: 'cli', client: 'bench' });
  figures.push(...(await timeAll('HTTP', overApi(remote, bytes), 5, 1)));

  await using agent = await startAgent(agentOn(shop));
  const running = (request: typeof small) => () =>
    timed(async () =>
      ensure(
        (await agent.callTool('tool_run', { ...request, params: JSON.parse(request.params) })).startsWith(
          '{"result":true',
        ),
        request.command,
      ),
    );
  const overMcp = {
    'List tools': () => timed(() => agent.callTool('tool_list', {})),
    'A small call': running(small),
    'Find a command': () => timed(() => agent.callTool('tool_list', { find: 'one product by its id' })),
    'Rehearse a write': running(rename),
    'A write': () => running(newName())(),
    'Undo a write': async () => {
      const { params, ...address } = newName();
      const { written } = JSON.parse(await agent.callTool('tool_run', { ...address, params: JSON.parse(params) }));
      return timed(async () =>
        ensure((await agent.callTool('tool_undo', { call: written.call })).startsWith('{"result":true'), 'not undone'),
      );
    },
  };
  return [...figures, ...(await timeAll('MCP', overMcp, 5, 2)), ...(await timeAll('CLI', overCli(shop), 3, 0))];
}

/** Times each feature through each door that has it, at a real registry's size and at ten and a hundred times that. */
export async function featuresAtScale(seed: number): Promise<FeatureRow[]> {
  const rows = new Map<string, FeatureRow>();
  for (const scale of SCALES) {
    for (const [feature, door, figure] of await atScale(seed, scale)) {
      const key = `${feature} ${door}`;
      rows.set(key, { feature, door, figures: [...(rows.get(key)?.figures ?? []), figure] });
    }
  }
  return [...rows.values()].sort((a, b) => a.feature.localeCompare(b.feature));
}

/** One archive against two stores with the same tools. */
export async function compareAgainstFirstRelease(_shop: TestStore, seed: number): Promise<Comparison[]> {
  installFirstRelease();
  await using now = await generateStore(seed, sizeAt(100));
  await using then = await generateStore(seed, sizeAt(100));
  await handToFirstRelease(then);
  const archive = join(now.folder, 'bench.zip');
  await writeFile(archive, (await now.owner.call('archive.export', {})).content);
  await using agent = await startAgent(toolroom('mcp', '--store', now.folder, '--as', 'admin'));
  await using oldAgent = await startAgent(firstRelease('mcp', '--store', then.folder, '--as', 'admin'));
  const comparing = (server: McpProcess) => () =>
    timedAfter(300, () =>
      server.callTool('tool_compare', { archive }).then((text) => ensure(text.includes('"total":0'), text)),
    );
  return [
    compare('Compare at ×100', `Toolroom ${FIRST_RELEASE}`, 0.2, await inTurn(5, 1, [agent, oldAgent].map(comparing))),
  ];
}
