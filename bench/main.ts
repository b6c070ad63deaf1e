import { randomBytes } from 'node:crypto';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { joinPrivateServer } from '../electron/core/privateServer/privateServer.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { firstResult, largeAnswer, largeImport, mcpStart, smallCalls } from './agentCalls.ts';
import { GOODS_ROWS, generateStore } from './data.ts';
import { features } from './features.ts';
import { history } from './history.ts';
import type { Row } from './measure.ts';
import { installClassic } from './peers/classic.ts';
import { DBHUB_VERSION, installDbhub } from './peers/dbhub.ts';
import { priceList } from './priceList.ts';
import { queries } from './queries.ts';
import { toLine, toMarkdown } from './report.ts';
import { overSsh } from './ssh.ts';
import { stalls } from './stalls.ts';
import { waits } from './waits.ts';
import { gridAgainstPeer, launchAgainstPeer } from './window.ts';

type Parts = Record<string, (shop: TestStore, seed: number) => Promise<Row[]>>;

/** What a user gets, in the order of the table in docs/performance.md. */
const TABLE: Parts = {
  start: mcpStart,
  first: firstResult,
  launch: launchAgainstPeer,
  calls: smallCalls,
  grid: gridAgainstPeer,
  rows: largeAnswer,
  sql: queries,
  import: largeImport,
  sheets: priceList,
  history,
  waits,
};
/** With the diagnostics, which run only by name. */
const PARTS: Parts = { ...TABLE, features, stalls, ssh: overSsh };

const { seed, only } = new Command('npm run bench --')
  .option('--seed <n>', 'the seed of the generated data', Number, 1)
  .addOption(
    new Option('--only <parts...>', 'run only these parts').choices(Object.keys(PARTS)).default(Object.keys(TABLE)),
  )
  .option('--quick', 'only see that the parts work: small inputs, and one sample of each')
  .parse()
  .opts<{ seed: number; only: string[] }>();

async function measure(): Promise<void> {
  await installDbhub();
  const php = installClassic();
  const size = { tools: 500, commands: 5000, fields: 25_000, people: 300, goods: GOODS_ROWS };
  await using shop = await generateStore(seed, size);
  const [server] = await shop.rows('SELECT VERSION() AS version');
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const rows: Row[] = [];
  const failed: string[] = [];
  for (const [name, run] of Object.entries(PARTS).filter(([name]) => only.includes(name))) {
    const started = Date.now();
    console.log(`Measuring: ${name}`);
    try {
      const measured = await run(shop, seed);
      for (const row of measured) console.log(`  ${toLine(row)}`);
      rows.push(...measured);
    } catch (error) {
      console.error(error);
      failed.push(name);
    }
    console.log(`  (${Math.round((Date.now() - started) / 1000)} s)`);
  }
  const versions = `Node ${process.versions.node}, database ${server?.version}, DBHub ${DBHUB_VERSION}, PHP ${php}`;
  console.log(`\nSeed ${seed}. ${machine}. ${versions}.\n\n${toMarkdown(rows)}`);
  if (failed.length === 0) return;
  console.error(`\nSome parts failed. Run them again: npm run bench -- --seed ${seed} --only ${failed.join(' ')}`);
  process.exitCode = 1;
}

// A part that fails may leave work behind that fails too, which must not end the other parts.
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exitCode = 1;
});

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'toolroom-bench-')));
// On loopback, since DBHub cannot use a socket and every side must take the same road.
const database = await joinPrivateServer(join(scratch, 'database'), randomBytes(16).toString('hex'), true);
Object.assign(process.env, {
  TOOLROOM_HOME: join(scratch, 'home'),
  TOOLROOM_TEST_FOLDER: scratch,
  TOOLROOM_TEST_DATABASE: JSON.stringify(database.address),
});
try {
  await measure();
} finally {
  await database.leave();
  await rm(scratch, { recursive: true, force: true });
}
// A part that failed may have left something open.
process.exit();
