import { randomBytes } from 'node:crypto';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { joinPrivateServer } from '../electron/core/privateServer/privateServer.ts';
import { firstResult, largeAnswer, largeImport, mcpStart, memoryOverCalls, smallCalls } from './agentCalls.ts';
import { GOODS_ROWS, generateStore } from './data.ts';
import { compareAgainstFirstRelease, featuresAtScale } from './features.ts';
import { history } from './history.ts';
import { buildBare } from './peers/bare.ts';
import { installClassic } from './peers/classic.ts';
import { DBHUB_VERSION, installDbhub } from './peers/dbhub.ts';
import { priceList } from './priceList.ts';
import { queries } from './queries.ts';
import { type Report, toMarkdown } from './report.ts';
import { responsiveness } from './responsiveness.ts';
import { roundTrips } from './roundTrips.ts';
import { overSsh } from './ssh.ts';
import { stalls } from './stalls.ts';
import { waits } from './waits.ts';
import { gridAgainstPeer, launchAgainstPeer } from './window.ts';
import { writesAgainstFirstRelease } from './writes.ts';

const AGAINST_PEERS = {
  launch: launchAgainstPeer,
  grid: gridAgainstPeer,
  start: mcpStart,
  first: firstResult,
  rows: largeAnswer,
  calls: smallCalls,
  sql: queries,
  import: largeImport,
  sheets: priceList,
  waits,
  writes: writesAgainstFirstRelease,
  compare: compareAgainstFirstRelease,
};
const PARTS = [
  ...Object.keys(AGAINST_PEERS),
  'memory',
  'responsiveness',
  'stalls',
  'history',
  'features',
  'latency',
  'ssh',
];

const { seed, only, json } = new Command('npm run bench --')
  .option('--seed <n>', 'the seed of the generated data', Number, 1)
  .addOption(new Option('--only <parts...>', 'run only these parts').choices(PARTS).default(PARTS))
  .option('--json', 'print JSON instead of tables')
  .parse()
  .opts<{ seed: number; only: string[]; json?: true }>();

async function part<Result>(name: string, run: () => Promise<Result[]>): Promise<Result[]> {
  if (!only.includes(name)) return [];
  console.error(`Measuring: ${name}`);
  return run();
}

async function measure(): Promise<Report> {
  await installDbhub();
  await buildBare();
  const php = installClassic();
  await using shop = await generateStore(seed, {
    tools: 500,
    commands: 5000,
    fields: 25_000,
    people: 300,
    goods: GOODS_ROWS,
  });
  const [server] = await shop.rows('SELECT VERSION() AS version');
  const machine = {
    CPU: `${cpus().length} × ${cpus()[0]?.model}`,
    memory: `${Math.round(totalmem() / 2 ** 30)} GiB`,
    Node: process.versions.node,
    database: String(server?.version),
    DBHub: DBHUB_VERSION,
    PHP: php,
  };
  const peers: Report['peers'] = [];
  for (const [name, run] of Object.entries(AGAINST_PEERS)) peers.push(...(await part(name, () => run(shop, seed))));
  const memory = await part('memory', () => memoryOverCalls(shop, seed));
  return {
    seed,
    machine,
    peers,
    memory,
    responsiveness: await part('responsiveness', () => responsiveness(shop)),
    stalls: await part('stalls', () => stalls(seed)),
    history: await part('history', history),
    features: await part('features', () => featuresAtScale(seed)),
    roundTrips: await part('latency', () => roundTrips(seed)),
    ssh: await part('ssh', overSsh),
  };
}

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'toolroom-bench-')));
// On loopback, since DBHub cannot use a socket and every side must take the same road.
const database = await joinPrivateServer(join(scratch, 'database'), randomBytes(16).toString('hex'), true);
Object.assign(process.env, {
  TOOLROOM_HOME: join(scratch, 'home'),
  TOOLROOM_TEST_FOLDER: scratch,
  TOOLROOM_TEST_DATABASE: JSON.stringify(database.address),
});
try {
  const report = await measure();
  console.log(json ? JSON.stringify(report, null, 2) : toMarkdown(report));
} finally {
  await database.leave();
  await rm(scratch, { recursive: true, force: true });
}
