import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { appendFile, chmod, mkdir, readdir, readFile, rename, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { writeConfig } from '../core/store/init.ts';
import { createHost } from '../host/host.ts';
import { startRelay } from '../testing/databaseRelay.ts';
import { FULL } from '../testing/full.ts';
import { startAgent } from '../testing/mcpAgent.ts';
import { runCli } from '../testing/runCli.ts';
import { type SshHost, startSshHost } from '../testing/sshHost.ts';
import { scratchFolder, startTestStore, type TestStore } from '../testing/testStore.ts';
import { connectOverSsh } from './connect.ts';
import { serveGuest } from './guest/serve.ts';
import { OPEN_METHOD, readMessages, writeMessage } from './protocol.ts';

const origin = { door: 'cli', client: 'test' } as const;
const POLL = { timeout: 30_000 };

const MODULE = `
function CmdSlow($user, $in) {
  MELBIS()->SqlSelect(__LINE__, 'SELECT SLEEP(:S) AS slow_over_ssh', ['s' => $in['seconds']]);
  MELBIS()->SqlQuery(__LINE__, "UPDATE {DBNICK}_user SET name = :NAME WHERE id = 1", ['name' => $in['name']]);
  return ['result' => true, 'message' => 'done'];
}`;

describe.runIf(FULL && process.platform === 'linux')('a store over SSH @full', () => {
  let host: SshHost;
  let shop: TestStore;
  beforeAll(async () => {
    [host, shop] = await Promise.all([startSshHost(), startTestStore()]);
    await host.trust();
    await shop.addTool('acme_agent_slow', { commands: { CmdSlow: { seconds: 'int=0', name: 'str!' } }, php: MODULE });
  });
  afterAll(async () => {
    host[Symbol.dispose]();
    await shop.app.close();
  });

  const target = () => ({ address: host.address, keyFile: host.keyFile, folder: shop.folder });
  async function open(changes = {}) {
    const steps = new Set();
    const client = await connectOverSsh({ ...target(), ...changes }, origin, {
      onProgress: ({ step }) => steps.add(step),
    });
    onTestFinished(() => client.close());
    return Object.assign(client, { steps: [...steps] });
  }
  const slowCall = (params: object) => ({
    unit: 'ACME_AGENT_SLOW',
    command: 'CmdSlow',
    params: JSON.stringify(params),
  });
  const ownerName = async () => (await shop.rows('SELECT name FROM {DBNICK}_user WHERE id = 1'))[0].name;
  const isSleeping = async () =>
    (await shop.rows('SHOW FULL PROCESSLIST')).some(({ Info }) => String(Info).includes('slow_over_ssh'));
  const bundles = () => readdir(join(host.guestHome, 'bundles'));

  /** Puts a script in a program's place on the host, or takes the program away, for one test. */
  async function replaceProgram(name: string, script?: string) {
    const path = join(host.bin, name);
    const wasThere = existsSync(path);
    if (wasThere) await rename(path, `${path}.real`);
    if (script) await writeFile(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    onTestFinished(() => (wasThere ? rename(`${path}.real`, path) : rm(path)));
  }

  async function copyOfStore(name: string, config = {}) {
    const folder = join(await scratchFolder(), name);
    await mkdir(join(folder, 'units'), { recursive: true });
    await writeConfig(folder, { ...JSON.parse(await readFile(join(shop.folder, 'config.json'), 'utf8')), ...config });
    return folder;
  }

  test('a full disk is named before anything is copied', async () => {
    await replaceProgram('df', 'echo heading; echo disk 100 99 1');
    await expect(open()).rejects.toThrow(/disk is full: Toolroom needs \d+ MB/);
    expect(await bundles()).toEqual([]);
  });

  test('the first opening copies the bundle, the second nothing, and neither leaves a process', async () => {
    const first = await open();
    expect(first.steps).toEqual(['signIn', 'findStore', 'copy', 'start']);
    expect(await first.call('tools.run', slowCall({ name: 'First' }))).toMatchObject({ result: true });
    expect(await ownerName()).toBe('First');
    const [guest] = await host.guests();
    const sockets = execFileSync('ls', ['-l', `/proc/${guest}/fd`], { encoding: 'utf8' });
    const listening = (
      await Promise.all(['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')))
    )
      .join('')
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter((fields) => fields[3] === '0A');
    expect(listening.length).toBeGreaterThan(0);
    expect(listening.filter((fields) => sockets.includes(`socket:[${fields[9]}]`))).toEqual([]);
    await first.close();
    await expect.poll(host.guests, POLL).toEqual([]);

    const before = host.wire.bytesSent;
    expect((await open()).steps).toEqual(['signIn', 'findStore', 'start']);
    expect(host.wire.bytesSent - before).toBeLessThan(20_000);
  });

  test('a damaged bundle is replaced, and an old one removed', async () => {
    await (await open()).close();
    const [name] = await bundles();
    await appendFile(join(host.guestHome, 'bundles', name, 'dist/ssh-guest.js'), 'process.exit(1)');
    await mkdir(join(host.guestHome, 'bundles/0123456789abcdef/dist'), { recursive: true });
    expect((await open()).steps).toContain('copy');
    expect(await bundles()).toEqual([name]);
  });

  test('a folder and a login stay text in the remote shell', async () => {
    const folder = await copyOfStore('it\'s "$(mkdir ran)" `mkdir ran`; Крамниця *');
    await shop.addUser("o'clerk; mkdir ran");
    const client = await open({ folder: join(folder, 'config.json'), login: "o'clerk; mkdir ran" });
    expect((await client.call('session.get', {})).actor.login).toBe("o'clerk; mkdir ran");
    expect(client.place.endsWith(folder)).toBe(true);
    expect((await readdir(folder)).sort()).toEqual(['config.json', 'units']);
  });

  test.runIf(process.getuid?.() === 0)("root writes the store's files as their owner", async () => {
    using relay = await startRelay(shop.address);
    const folder = await copyOfStore('www', { MELBIS_DB_HOST_NAME: `127.0.0.1:${relay.overrides.port}` });
    for (const above of [dirname(folder), dirname(dirname(folder))]) await chmod(above, 0o711);
    execFileSync('chown', ['-R', '33:33', folder]);
    const client = await open({ folder });
    await client.call('units.save', { files: [{ name: 'acme_agent_new.php', text: '<?php\n', base: null }] });
    expect(await stat(join(folder, 'units/acme_agent_new.php'))).toMatchObject({ uid: 33, gid: 33 });
    expect(await readFile(`/proc/${(await host.guests())[0]}/status`, 'utf8')).toMatch(
      /Uid:(\s+33){4}\nGid:(\s+33){4}/,
    );
    await client.close();
  });

  test('a call outlives a dropped link and runs once, and the next call comes back by itself', async () => {
    const client = await open();
    const calling = client.call('tools.run', slowCall({ seconds: 1, name: 'Dropped' }));
    await expect.poll(isSleeping, POLL).toBe(true);
    host.wire.cut();
    await expect(calling).rejects.toThrow('check whether it was made');
    await expect.poll(host.guests, POLL).toEqual([]);
    expect(await ownerName()).toBe('Dropped');
    expect((await client.call('session.get', {})).actor.name).toBe('Dropped');
  });

  test('an empty login, as from an unset shell variable, is not the owner', async () => {
    await expect(open({ login: '' })).rejects.toThrow('no login []');
  });

  test('a cancel reaches the host', async () => {
    const stop = new AbortController();
    const calling = (await open()).call('tools.run', slowCall({ seconds: 20, name: 'Cancelled' }), {
      signal: stop.signal,
    });
    await expect.poll(isSleeping, POLL).toBe(true);
    stop.abort();
    expect(await calling).toMatchObject({ verdict: 'cancelled' });
    expect(await ownerName()).not.toBe('Cancelled');
  });

  test('the process on the host ends when its link goes silent', async () => {
    const [input, output] = [new PassThrough(), new PassThrough()];
    const serving = serveGuest(input, output, 200);
    const opening = { folder: shop.folder, origin, uid: process.getuid?.(), gid: process.getgid?.() };
    writeMessage(input, { id: 1, method: OPEN_METHOD, input: opening });
    expect((await readMessages(output).next()).value).toMatchObject({ reply: { ok: true } });
    await serving;
  });

  test('a key that stops working while the link is down is tried once, and again after a person has got in', async () => {
    const client = await open();
    const keys = await readFile(host.authorizedKeys);
    onTestFinished(() => writeFile(host.authorizedKeys, keys));
    await writeFile(host.authorizedKeys, '');
    const before = host.wire.connections;
    host.wire.cut();
    const refusal = () => client.call('session.get', {}).catch(({ code }) => code);
    await expect.poll(refusal, POLL).toBe('signed_out');
    await writeFile(host.authorizedKeys, keys);
    await expect(client.call('session.get', {})).rejects.toThrow('Open the store once by hand');
    expect(host.wire.connections - before).toBe(1);
    await open();
    expect((await client.call('session.get', {})).actor.id).toBe(1);
  });

  test.each([
    ['installed by nvm', '.nvm/versions/node/v22.20.0/bin', ''],
    ["on a login shell's path", 'own tools', `echo Welcome; read answer; PATH="$HOME/own tools:$PATH"`],
  ])('a Node %s is found, past one that is too old', async (_where, folder, profile) => {
    await replaceProgram('node', 'exit 1');
    await mkdir(join(host.root, folder), { recursive: true });
    await symlink(process.execPath, join(host.root, folder, 'node'));
    onTestFinished(() => rm(join(host.root, folder), { recursive: true }));
    await host.setProfile(profile);
    onTestFinished(() => host.setProfile(''));
    expect((await (await open()).call('session.get', {})).actor.id).toBe(1);
  });

  test('each failure names its cause', async () => {
    await expect(open({ folder: await scratchFolder() })).rejects.toThrow('has no config.json');
    await expect(open({ login: 'nobody' })).rejects.toThrow('no login [nobody]');
    await replaceProgram('node');
    await expect(open()).rejects.toThrow('neither Docker nor Node.js');
    await replaceProgram('docker', 'echo "permission denied" >&2; exit 1');
    await expect(open()).rejects.toThrow(/cannot use Docker .*permission denied.*Sign in as root/);
  });

  // No Docker engine runs in the tests. The stand-in notes its arguments, and runs the bundle as the container would.
  test("a store in a container is served from the Node image on that container's network", async () => {
    const notes = join(host.root, 'docker-run');
    await replaceProgram(
      'docker',
      `[ "$1" = ps ] && { echo shop_default,other; exit; }
      [ "$1" = image ] && { test -e ${host.root}/image; exit; }
      [ "$1" = pull ] && { echo "no route to the registry" >&2; test -e ${host.root}/registry && exec mkdir ${host.root}/image; exit 1; }
      printf '%s\\n' "$@" >${notes}
      TOOLROOM_HOME=${host.root}/volume exec node ${host.guestHome}/bundles/*/dist/ssh-guest.js`,
    );
    const folder = await copyOfStore('a,"b', { MELBIS_DB_HOST_NAME: `db:${shop.address.socket}` });
    await expect(open({ folder })).rejects.toThrow(
      'could not download the image node:22-slim (no route to the registry)',
    );
    await mkdir(join(host.root, 'registry'));
    expect((await open({ folder })).steps).toContain('pull');
    const client = await open({ folder });
    expect([client.steps.includes('pull'), (await client.call('session.get', {})).actor.id]).toEqual([false, 1]);
    const command = (await readFile(notes, 'utf8')).trim().replaceAll('\n', ' ');
    const quoted = folder.replace('"', '""');
    expect(command).toMatch(
      /^run --rm --interactive .*--log-driver none .* node:22-slim node \/opt\/toolroom\/dist\/ssh-guest.js$/,
    );
    expect(command).toContain(`--network shop_default --user ${process.getuid?.()}:${process.getgid?.()}`);
    expect(command).toContain(`--mount "type=bind","source=${quoted}","target=${quoted}"`);
    expect(command).not.toMatch(/--publish| -p /);
  });

  test('the command line and an agent reach the store with --ssh, and no command mistakes it for a local one', async () => {
    const flags = ['--ssh', host.address, '--ssh-key', host.keyFile, '--store', shop.folder];
    const call = await runCli([...flags, 'call', 'ACME_AGENT_SLOW', 'CmdSlow', '--params', '{"name":"Typed"}']);
    expect([call.code, await ownerName()]).toEqual([0, 'Typed']);
    expect(await runCli([...flags, 'settings'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('over SSH'),
    });
    {
      await using agent = await startAgent([...flags, '--as', 'admin']);
      await agent.begin();
      await agent.call('tool_run', { unit: 'ACME_AGENT_SLOW', command: 'CmdSlow', params: { name: 'Agent' } });
      expect(await ownerName()).toBe('Agent');
    }
    await expect.poll(host.guests, POLL).toEqual([]);
  });

  test('the keeper runs schedules with nobody connected, comes back from cron, follows an update and is removed', async () => {
    const othersJob = '0 4 * * * echo "50\\% done"\n';
    const first = await open();
    await expect(first.keeper.set(true)).rejects.toThrow('no crontab');
    const table = await host.addCrontab(othersJob);
    expect(await first.keeper.isOn()).toBe(false);
    await first.keeper.set(true);
    expect(await first.keeper.isOn()).toBe(true);
    await first.call('schedules.add', {
      name: 'Rename',
      cron: '0 3 1 1 *',
      work: { call: slowCall({ name: 'Kept' }) },
    });
    const runners = async () => (await shop.owner.call('schedules.list', {})).runners.map(({ kind }) => kind);
    await expect.poll(runners, POLL).toEqual(['host']);
    await first.close();
    await expect.poll(host.guests, POLL).toHaveLength(1);

    process.kill(Number((await host.guests())[0]), 'SIGKILL');
    await expect.poll(host.guests, POLL).toEqual([]);
    await shop.rows('UPDATE {DBNICK}_toolroom_schedule SET next_at = 0');
    const job = (await readFile(table, 'utf8')).replace(`${othersJob}* * * * * `, '');
    const cronTick = () => once(spawn('sh', ['-c', job], { stdio: 'ignore' }), 'exit');
    const ended = cronTick();
    await expect.poll(ownerName, POLL).toBe('Kept');
    const before = await host.guests();
    await cronTick();
    await (await open()).close();
    await expect.poll(host.guests, POLL).toEqual(before);

    const [id] = await readdir(join(host.guestHome, 'keepers'));
    await writeFile(join(host.guestHome, 'keepers', id, 'stamp'), `${id}:older\n`);
    const updated = await open();
    await ended;
    await expect.poll(runners, POLL).toEqual(['host']);
    await updated.keeper.set(false);
    expect([await runners(), await readFile(table, 'utf8')]).toEqual([[], othersJob]);

    await updated.keeper.set(true);
    await updated.close();
    expect((await runCli(['--ssh', host.address, '--ssh-key', host.keyFile, 'uninstall'])).code).toBe(0);
    expect([await host.guests(), existsSync(host.guestHome), await readFile(table, 'utf8')]).toEqual([
      [],
      false,
      othersJob,
    ]);
  });

  test('one action removes Toolroom from the host, but not from under a connection', async () => {
    const client = await open();
    const window = createHost({ profileFile: join(await scratchFolder(), 'profile.json') });
    await window.workspace.open({ kind: 'ssh', auth: 'key', ...target() }, false);
    const { id } = (await window.workspace.state()).opened;
    void window.send(`${id}/host.uninstall`, {});
    // The page starts anew as soon as it finds its store closed.
    await expect.poll(() => window.send(`${id}/session.get`, {}), POLL).toMatchObject({ ok: false });
    expect((await window.workspace.state()).problem?.message).toContain('still using Toolroom');
    await client.close();
    expect((await runCli(['--ssh', host.address, '--ssh-key', host.keyFile, 'uninstall'])).code).toBe(0);
    expect(existsSync(host.guestHome)).toBe(false);
  });
});
