// The steps share one host and run in order. `npm run test:host` starts it.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Client } from '../../client/client.ts';
import { connectOverSsh } from '../../ssh/connect.ts';
import { answerOf, demoUnit, photoOf } from '../demoStore.ts';
import { runCli } from '../runCli.ts';
import { SHOP_NAME, TOOLS_NAME } from '../shopProxy.ts';
import { startWire } from '../sshHost.ts';
import { packForDocker } from './image.ts';
import { enterMachine, ROOT_PASSWORD, type Shell } from './machine.ts';
import { installShop, upload } from './shop.ts';

/** For a command, whose usual 30 seconds are too few on an emulated processor. */
const TIME_LIMIT = 600;
const PRODUCT = demoUnit('PRODUCT');

/** Sets the price that the storefront shows, however far it is from the old one. */
const priceList = (price: string) => ({ rows: [{ code_shop: 'SAMPLE-00001', price }], max_change: 1000 });

const PORT = Number(process.env.TOOLROOM_TEST_MACHINE);

let scratch: string;
let shell: Shell;
let wire: Awaited<ReturnType<typeof startWire>>;

/** A request through the shop's nginx, from the host itself. */
function curl(name: string, path = '/', options = '') {
  const reach = `--cacert /var/melbis/certs/toolroom.crt --resolve ${name}:443:127.0.0.1`;
  return shell.run(`curl -sS ${reach} ${options} https://${name}${path}`).catch(String);
}

const storefrontPrice = () => curl(SHOP_NAME);
const toolroomHealth = () => curl(TOOLS_NAME, '/health', "-o /dev/null -w '%{http_code}'");
const keepers = () => shell.run('docker ps -aq --filter name=toolroom-schedules-');
const guests = () =>
  shell.run(
    "docker ps -a --filter volume=toolroom-data --format '{{.ID}} {{.Names}}' | awk '!/toolroom-schedules-/ { print $1 }'",
  );
const photos = () => shell.run("find /var/melbis/www -name '*.gif' -printf '%U:%G\\n'");

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'toolroom-host-'));
  // With a home of its own, nobody's real keys or known hosts are read.
  Object.assign(process.env, { HOME: scratch, TOOLROOM_HOME: join(scratch, 'data'), TOOLROOM_TEST_FOLDER: scratch });
  [shell, wire] = await Promise.all([enterMachine(PORT), startWire(PORT)]);
});

afterAll(async () => {
  wire.close();
  shell.leave();
  await rm(scratch, { recursive: true, force: true });
});

test('the shop starts', async () => {
  await installShop(shell);
  await expect.poll(storefrontPrice).toMatch(/^\d+\.\d+$/);
});

describe('over SSH', () => {
  let store: Client;
  let priceCall: number;
  let firstPrice: string;
  const address = () => `127.0.0.1:${wire.port}`;
  const open = (more = {}, options = {}) =>
    connectOverSsh({ address: address(), password: ROOT_PASSWORD, ...more }, { door: 'cli', client: 'test' }, options);
  const uninstall = () => runCli(['--ssh', address(), 'uninstall'], { env: { TOOLROOM_SSH_PASSWORD: ROOT_PASSWORD } });
  const products = (command: string, params = {}, rest = {}) =>
    store.call('tools.run', { unit: PRODUCT, command, params: JSON.stringify(params), ...rest });
  const newestCall = async () => (await store.call('activity.calls', {}))[0]?.id as number;
  afterAll(() => store?.close());

  test('a new host is trusted by its fingerprint, and a wrong password is refused', async () => {
    const fingerprint = await shell.run("ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub | cut -d ' ' -f 2");
    await expect(open()).rejects.toMatchObject({ subject: fingerprint });
    await expect(open({ fingerprint, password: 'wrong' })).rejects.toThrow('refused the password');
  });

  test('an image that cannot be pulled is named', async () => {
    await shell.run('docker tag node:22-slim stand-in/node; docker rmi node:22-slim');
    onTestFinished(() => shell.run('docker tag stand-in/node node:22-slim').then(() => {}));
    await expect(open()).rejects.toThrow('could not download the image node:22-slim');
  });

  test("root's password opens the store, in a container on the shop's network with no port", async () => {
    const steps = new Set();
    store = await open({}, { onProgress: ({ step }: { step: string }) => steps.add(step) });
    expect([...steps]).toEqual(['signIn', 'findStore', 'copy', 'start']);
    expect((await store.call('session.get', {})).actor.login).toBe('admin');
    const [{ Config, HostConfig }] = JSON.parse(await shell.run(`docker inspect ${await guests()}`));
    expect([Config.User, HostConfig.NetworkMode, HostConfig.PortBindings]).toEqual(['33:33', 'melbis_default', {}]);
    await store.call('host.saveSettings', { timeLimitSeconds: TIME_LIMIT });
  });

  test("a call stores a photo as the site's user, and an undo takes it away", async () => {
    expect(answerOf(await products('CmdPhotoAdd', {}, { files: [photoOf(1)] }))).toMatchObject({ result: true });
    expect(await photos()).toBe('33:33');
    await store.call('undo.run', { of: [await newestCall()] });
    expect(await photos()).toBe('');
  });

  test("a new price reaches the storefront's cached page, with no setting", async () => {
    firstPrice = await storefrontPrice();
    const outcome = await products('CmdPriceImport', priceList('77.70'));
    expect(answerOf(outcome).detail).toMatchObject({ changed: 1 });
    priceCall = await newestCall();
    await expect.poll(storefrontPrice).toBe('77.70');
  });

  test('a dropped link leaves no container, and the next call comes back to the same settings', async () => {
    wire.cut();
    await expect.poll(guests).toBe('');
    expect(await store.call('host.settings', {})).toMatchObject({ timeLimitSeconds: TIME_LIMIT });
  });

  test('an undo brings the old price back to the storefront', async () => {
    await store.call('undo.run', { of: [priceCall] });
    await expect.poll(storefrontPrice).toBe(firstPrice);
  });

  test('the switch leaves one container, with no port, which the store hears from', async () => {
    await store.keeper?.set(true);
    const [{ Config, HostConfig }] = JSON.parse(await shell.run(`docker inspect ${await keepers()}`));
    expect([Config.User, HostConfig.NetworkMode, HostConfig.PortBindings]).toEqual(['33:33', 'melbis_default', {}]);
    await expect.poll(async () => (await store.call('schedules.list', {})).runners).toMatchObject([{ kind: 'host' }]);
  });

  test('after a reboot, a schedule reaches the storefront with nobody connected', async () => {
    // The shop is locked until after the reboot, so only the process which that starts can make the run.
    await shell.run('touch /var/melbis/www/shop.lock');
    const call = { unit: PRODUCT, command: 'CmdPriceImport', params: JSON.stringify(priceList('66.60')) };
    await store.call('schedules.add', { name: 'Prices', cron: '* * * * *', work: { call } });
    await store.close();
    const bootId = () => shell.run('cat /proc/sys/kernel/random/boot_id');
    const firstBoot = await bootId();
    await shell.run('systemctl --no-block reboot').catch(() => {});
    await shell.closed;
    shell = await enterMachine(PORT);
    expect(await bootId()).not.toBe(firstBoot);
    await shell.run('rm /var/melbis/www/shop.lock');
    await expect.poll(storefrontPrice).toBe('66.60');
    expect(await guests()).toBe('');
  });

  test('a connection from another version replaces the container', async () => {
    const older = await keepers();
    await shell.run("sed -i 's/:.*/:older/' /var/lib/toolroom/keepers/*/stamp");
    store = await open();
    expect(await keepers()).toMatch(/^\w+$/);
    expect(await keepers()).not.toBe(older);
    await expect.poll(async () => (await store.call('schedules.list', {})).runners).toMatchObject([{ kind: 'host' }]);
    await store.call('schedules.remove', { name: 'Prices' });
  });

  test('removal waits for the last connection, and then leaves nothing but the shop', async () => {
    expect((await uninstall()).stderr).toContain('still using Toolroom');
    await store.close();
    await expect.poll(guests).toBe('');
    expect(await uninstall()).toMatchObject({ code: 0 });
    expect(await shell.run('docker volume ls -q; find /var/lib -maxdepth 1 -name toolroom')).toBe('');
    expect([await keepers(), await storefrontPrice()]).toEqual(['', '66.60']);
  });
});

describe('as a server, from the Dockerfile and compose.yaml', () => {
  const compose = (command: string) => shell.run(`cd /opt/toolroom; docker compose ${command} </dev/null`);
  const shopCompose = (command: string) => shell.run(`cd /var/melbis; docker compose ${command}`);

  test("it builds and starts, and the shop's nginx finds it without a reload", async () => {
    expect(await toolroomHealth()).toBe('502');
    await upload(shell, await packForDocker(), '/opt/toolroom');
    await shell.run(
      `printf 'TOOLROOM_URL=https://${TOOLS_NAME}\\nTOOLROOM_TIME_LIMIT=${TIME_LIMIT}\\n' >/opt/toolroom/.env`,
    );
    await compose('up -d --build');
    await expect.poll(toolroomHealth).toBe('204');
    expect(await curl(TOOLS_NAME)).toContain('data-host="server"');
    const discovery = JSON.parse(await curl(TOOLS_NAME, '/.well-known/oauth-authorization-server'));
    expect(discovery.issuer).toBe(`https://${TOOLS_NAME}`);
  });

  test('a key issued in the container writes through the published port, and the storefront follows', async () => {
    const [key] = /tr\w_\w+/.exec(await compose('exec -T toolroom toolroom key issue "First key"')) ?? [];
    using tunnel = await shell.forward(8640);
    const params = JSON.stringify(priceList('88.80'));
    const call = ['--server', tunnel.url, 'call', PRODUCT, 'CmdPriceImport', '--params', params];
    expect(await runCli(call, { env: { TOOLROOM_KEY: key as string } })).toMatchObject({ code: 0 });
    await expect.poll(storefrontPrice).toBe('88.80');
  });

  test('the shop goes down and up for an update while Toolroom runs', async () => {
    await shopCompose('down');
    await shopCompose('up -d');
    await expect.poll(storefrontPrice).toBe('88.80');
    await expect.poll(toolroomHealth).toBe('204');
  });

  test("it stops cleanly, and the shop's nginx restarts without it", async () => {
    await compose('stop');
    expect(await compose("ps -a --format '{{.ExitCode}}'")).toBe('0');
    await shopCompose('run --rm --no-deps nginx nginx -t </dev/null && docker compose restart nginx');
    await expect.poll(storefrontPrice).toBe('88.80');
    expect(await toolroomHealth()).toBe('502');
  });
});
