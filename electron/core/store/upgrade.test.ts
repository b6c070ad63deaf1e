// The fixtures are what the first release, with its tables at version 2, wrote for a sample store: through its API, its
// command line, its server and its window. They are never edited.

import { cp, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { dataPath, shippedPath } from '../../base/paths.ts';
import { sha256 } from '../../base/sha256.ts';
import { clientOf } from '../../client/direct.ts';
import { connectToServer, signInToServer } from '../../client/remote.ts';
import { createHost } from '../../host/host.ts';
import { restoreOldStore } from '../../testing/oldStore.ts';
import { runCli } from '../../testing/runCli.ts';
import { spawnServer } from '../../testing/serverProcess.ts';
import { scratchFolder } from '../../testing/testStore.ts';
import { openApp } from '../api/app.ts';
import { sql } from '../database/sql.ts';
import { migrations } from './migrations/index.ts';

const fixture = (name: string) => shippedPath('electron/testing/firstRelease', name);
const GREET = { unit: 'SAMPLE_AGENT_GREETER', command: 'CmdGreet' };

const folder = await scratchFolder('store');
// Written out, because a change of this name would lose everyone's settings and drafts.
const workFolder = dataPath('stores', `${basename(folder)}-${sha256(folder).slice(0, 8)}`);
await restoreOldStore('firstRelease', folder);
await cp(fixture('work'), workFolder, { recursive: true });

const app = await openApp(folder, {});
const owner = clientOf(app, { userId: 1, door: 'cli', client: 'test', isDirect: true });
afterAll(() => app.close());

test('the tables reach the latest version', async () => {
  const rows = await app.store.db.rows(sql`SELECT version FROM {DBNICK}_toolroom_version WHERE version > 1 ORDER BY 1`);
  expect(rows.map(({ version }) => version)).toEqual(migrations.map(([version]) => version));
});

test('the journal, the log of people and the versions of a module are whole', async () => {
  expect(await owner.call('activity.calls', {})).toMatchObject([
    { ...GREET, verdict: 'bad_fields', reason: 'The command [CmdGreet] needs [name] - the name' },
    { ...GREET, verdict: 'done', params: '{"name":"Мир"}' },
  ]);
  expect(await owner.call('people.log', {})).toMatchObject([
    { author: 'admin', action: 'passwordSet', subject: 'dana' },
  ]);
  expect(await owner.call('units.versions', { name: 'sample_agent_greeter.php' })).toHaveLength(2);
});

test('the settings and the draft are found', async () => {
  expect(app.store.settings).toMatchObject({ timeLimitSeconds: 45, memoryLimitMb: 256, afterWrite: 'echo' });
  const host = createHost({ profileFile: join(await scratchFolder(), 'profile.json') });
  await host.workspace.open({ kind: 'folder', folder }, false);
  const entries = await host.send(`${(await host.workspace.state()).opened.id}/host.entries`, {});
  await host.quit();
  expect(JSON.stringify(entries)).toContain('A draft that was never saved.');
});

test('the key and the password sign in, and the grant lets them call', async () => {
  const { login, password, key } = JSON.parse(await readFile(fixture('sampleSignIn.json'), 'utf8'));
  expect(await owner.call('keys.list', {})).toMatchObject([{ login, name: 'Sample laptop', issuer: 'admin' }]);
  await using server = await spawnServer(folder);
  const origin = { door: 'cli', client: 'test' } as const;
  for (const token of [key, await signInToServer(server.url, login, password, origin)]) {
    const client = await connectToServer({ url: server.url, key: token }, origin);
    expect(await client.call('tools.run', { ...GREET, params: '{"name":"Dana"}' })).toMatchObject({
      message: 'Привет, Dana',
    });
  }
});

test('the saved call passes, and the archive equals the store', async () => {
  const tested = await runCli(['--store', folder, 'test', join(workFolder, 'calls')]);
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining('1 passed') });
  const compared = await runCli(['--store', folder, 'compare', fixture('tools.zip'), '--json']);
  expect(JSON.parse(compared.stdout).differences).toEqual([]);
});

test('the history opens and reverts', async () => {
  const { entries } = await owner.call('history.list', {});
  expect(entries.map(({ summary }) => summary)).toEqual(['Describe the greeter', 'Grant the greeting']);
  expect(await owner.call('registry.wasSaved', { token: 'sample-token' })).toBe(true);
  expect((await owner.call('history.get', { id: 2 })).rows).toMatchObject([{ after: { descr: 'Greets by name.' } }]);

  for (const { id } of entries) await owner.call('history.revert', { id, summary: 'Revert' });

  expect(await owner.call('registry.get', {})).toMatchObject({
    nodes: [{ descr: 'About sample_agent_greeter.' }],
    grants: [],
  });
});
