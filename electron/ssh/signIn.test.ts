import { execFileSync, spawn } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import fc from 'fast-check';
import getPort from 'get-port';
import ssh2 from 'ssh2';
import sshpk from 'sshpk';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { shippedPath } from '../base/paths.ts';
import { makeKey, type SshHost, startSshHost } from '../testing/sshHost.ts';
import { connectOverSsh } from './connect.ts';
import { destinationOf } from './destination.ts';
import { quote, runScript } from './shell.ts';
import { type Credentials, signIn } from './signIn.ts';

describe.runIf(process.platform === 'linux')('signing in over SSH', () => {
  let host: SshHost;
  beforeAll(async () => {
    host = await startSshHost();
  });
  afterAll(() => host[Symbol.dispose]());
  beforeEach(async () => {
    await host.trust();
    await rm(join(host.home, '.ssh/config'), { force: true });
  });

  async function enter(given: Credentials = { keyFile: host.keyFile }, address = host.address) {
    const client = await signIn(await destinationOf(address), given);
    onTestFinished(() => void client.end());
    return client;
  }

  test('a new host is entered only after a yes to its own fingerprint, which ssh then knows too', async () => {
    await writeFile(host.knownHosts, '# no line break after this');
    await expect(enter()).rejects.toMatchObject({ subject: host.fingerprint });
    await expect(enter({ keyFile: host.keyFile, fingerprint: 'SHA256:other' })).rejects.toThrow('not a known host');
    await enter({ keyFile: host.keyFile, fingerprint: host.fingerprint });
    const found = execFileSync('ssh-keygen', ['-lF', `[127.0.0.1]:${host.wire.port}`, '-f', host.knownHosts]);
    expect(String(found)).toContain(host.fingerprint);
    await enter();
  });

  test('a host is known by a hashed name, by a pattern, and by any of its keys', async () => {
    await host.trust(host.hostKeys[1]);
    execFileSync('ssh-keygen', ['-Hf', host.knownHosts], { stdio: 'ignore' });
    await enter();
    const key = (await readFile(`${host.hostKeys[0]}.pub`, 'utf8')).trim();
    await writeFile(host.knownHosts, `\uFEFFother,[127.0.0.?]:* ${key}\r\n\r\n`);
    await enter();
    await writeFile(host.knownHosts, `*,![127.0.0.1]:* ${key}\n`);
    await expect(enter()).rejects.toThrow('not a known host');
  });

  test('a changed or revoked key is refused before any secret is sent, even with a yes', async () => {
    const before = host.log().length;
    const given = { password: 'never-sent', fingerprint: host.fingerprint };
    await appendFile(host.knownHosts, `@revoked * ${await readFile(`${host.hostKeys[0]}.pub`, 'utf8')}`);
    await expect(enter(given)).rejects.toThrow('has changed or is revoked');
    await host.trust(makeKey(join(host.root, 'earlier')));
    await expect(enter(given)).rejects.toMatchObject({
      subject: undefined,
      message: expect.stringContaining(host.knownHosts),
    });
    expect(host.log().slice(before)).not.toContain('password');
  });

  test('~/.ssh/config gives the host, user, port and key, through Include and ProxyJump', async () => {
    await mkdir(join(host.home, '.ssh/hosts'));
    const own = `  hostname 127.0.0.1\r\n  Port=${host.wire.port}\r\n`;
    await writeFile(join(host.home, '.ssh/hosts/a.conf'), `Host shop gate\r\n${own}Host shop\r\n  ProxyJump gate\r\n`);
    await writeFile(
      join(host.home, '.ssh/config'),
      `\uFEFFInclude hosts/*.conf\nUser ${host.user}\nHost *\n  IdentityFile "${host.keyFile}"\n`,
    );
    const before = host.wire.connections;
    expect((await runScript(await enter({}, 'shop'), 'echo in')).stdout).toBe('in\n');
    expect(host.wire.connections - before).toBe(2);
  });

  /** An agent that holds these keys, in this order. */
  async function startKeyAgent(files: string[]) {
    const socket = join(host.root, 'agent');
    await rm(socket, { force: true });
    vi.stubEnv('SSH_AUTH_SOCK', socket);
    const agent = spawn('ssh-agent', ['-D', '-a', socket], { stdio: 'ignore' });
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      agent.kill();
      await once(agent, 'exit');
    });
    await expect.poll(() => existsSync(socket), { timeout: 10_000 }).toBe(true);
    execFileSync('ssh-add', ['-q', ...files]);
  }

  async function saveKey(text: string | Buffer) {
    await writeFile(join(host.root, 'saved-key'), text);
    return join(host.root, 'saved-key');
  }

  const passphrase = 'sample phrase';
  const puttyKey = (name: string) => readFile(shippedPath(`electron/testing/puttyKeys/${name}.ppk`), 'utf8');

  test.each([
    ['rsa', 'pkcs8', false],
    ['ec', 'pkcs8', true],
    ['ed25519', 'pkcs8', false],
    ['ed25519', 'pkcs8', true],
    ['rsa', 'pkcs1', true],
    ['ec', 'sec1', false],
  ])('an %s key in %s gets in (locked: %s)', async (kind, type, isLocked) => {
    const { publicKey, privateKey } = generateKeyPairSync(kind, { modulusLength: 2048, namedCurve: 'P-256' });
    await appendFile(host.authorizedKeys, `\n${sshpk.parseKey(publicKey.export({ type: 'spki', format: 'pem' }))}\n`);
    const lock = isLocked ? { cipher: 'aes-256-cbc', passphrase } : {};
    const keyFile = await saveKey(privateKey.export({ type, format: 'pem', ...lock }));
    for (const wrong of isLocked ? [undefined, 'wrong'] : [])
      await expect(enter({ keyFile, passphrase: wrong })).rejects.toThrow('Give its passphrase');
    await enter({ keyFile, passphrase });
  });

  test.each(['3-ed25519', '3-ecdsa', '3-rsa', '2-locked'])(
    "PuTTYgen's key %s gets in, as Windows saves it",
    async (name) => {
      const text = await puttyKey(name);
      const [, type, lines] = /: (\S+).*Public-Lines: \d+(.*)Private-Lines/s.exec(text);
      await appendFile(host.authorizedKeys, `${type} ${lines.replace(/\s/g, '')}\n`);
      await enter({ keyFile: await saveKey(`\uFEFF${text.replace(/\r?\n/g, ' \r\n')}\r\n`), passphrase });
    },
  );

  test('a key that cannot be used is never offered, and the refusal says what to do', async () => {
    const before = host.log().length;
    const refusal = async (text) => enter({ keyFile: await saveKey(text), passphrase: 'wrong' }).catch(String);
    expect(await refusal(await puttyKey('3-locked'))).toContain('Conversions → Export OpenSSH key');
    expect(await refusal(await puttyKey('2-locked'))).toContain('Give its passphrase');
    expect(await refusal(await readFile(`${host.keyFile}.pub`))).toContain('is a public key');
    const damaged = (await puttyKey('3-ed25519')).replace(/(Private-Lines: 1\s+.{8}).{8}/, '$1AAAAAAAA');
    for (const text of ['', 'notes', damaged])
      expect(await refusal(text)).toContain('is damaged, or is not a private key');
    await expect(enter({ keyFile: join(host.root, 'absent') })).rejects.toThrow('cannot be read');
    expect(host.log().slice(before)).not.toContain('publickey');
  });

  test('a key with a passphrase works with it, also typed at a terminal', async () => {
    const keyFile = makeKey(join(host.root, 'locked'), 'ed25519', passphrase);
    await appendFile(host.authorizedKeys, await readFile(`${keyFile}.pub`));
    await expect(enter({ keyFile, passphrase: 'wrong' })).rejects.toThrow('Give its passphrase');
    await enter({ keyFile, passphrase });
    await enter({ keyFile, ask: { trust: async () => false, secret: async () => passphrase } });
  });

  test("of an agent's nine keys, the configured one goes first, and alone with IdentitiesOnly", async () => {
    const keys = Array.from({ length: 9 }, (_none, at) => makeKey(join(host.root, `held-${at}`)));
    const [first, last] = [keys[0], keys[8]];
    const configure = (text: string) => writeFile(join(host.home, '.ssh/config'), text);
    vi.stubEnv('SSH_AUTH_SOCK', join(host.root, 'no-agent'));
    await expect(enter({})).rejects.toThrow('took no key');
    await startKeyAgent(keys);
    await appendFile(host.authorizedKeys, await readFile(`${last}.pub`));
    // From now on only the agent can sign with it.
    execFileSync('ssh-keygen', ['-q', '-p', '-a', '1', '-N', passphrase, '-f', last]);
    for (const file of [`${last}.pub`, last]) {
      await configure(`IdentityFile ${file}`);
      await enter({});
      await rm(`${last}.pub`, { force: true });
    }
    await configure('');
    await enter({ keyFile: last });

    await appendFile(host.authorizedKeys, await readFile(`${first}.pub`));
    await enter({});
    await configure(`IdentitiesOnly yes\nIdentityFile ${keys[1]}`);
    await expect(enter({})).rejects.toThrow('took no key');
  });

  test('Match blocks choose what ssh chooses', async () => {
    const file = join(host.home, '.ssh/config');
    await writeFile(
      file,
      `Host short
        hostname shop.example
        user keeper
      Match user deploy,keeper host *.example
        Port 2201
      Match !user root,guest
        Port 2202
      Match user root
        Port 2203`,
    );
    for (const address of ['deploy@a.example', 'deploy@other', 'guest@other', 'root@other', 'short', 'guest@short']) {
      const { user, host: name, port } = await destinationOf(address);
      const chosen = execFileSync('ssh', ['-TGF', file, address], { encoding: 'utf8' });
      expect(chosen, address).toContain(`user ${user}\nhostname ${name}\nport ${port}\n`);
    }
    expect(await destinationOf('other')).toMatchObject({ user: 'root', port: 2203 });
  });

  test('a silent host is given up, also at a terminal', async () => {
    const server = createServer((socket) => socket.resume());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => {
      vi.useRealTimers();
      server.close();
    });
    server.once('connection', () => vi.advanceTimersByTime(15_000));
    const ask = { trust: async () => false, secret: async () => '' };
    await expect(enter({ ask }, `127.0.0.1:${server.address().port}`)).rejects.toThrow(
      'Check that this is its SSH port',
    );
  });

  test('a wrong password is sent once, and no agent tries one again until a person gets in', async () => {
    const before = host.log().length;
    const connect = (door, given) =>
      connectOverSsh({ address: host.address, folder: host.root, ...given }, { door, client: 'test' });
    await expect(connect('mcp', { password: 'wrong' })).rejects.toThrow('refused the password');
    await expect(connect('mcp', { password: 'wrong' })).rejects.toThrow('does not try again by itself');
    expect(
      host
        .log()
        .slice(before)
        .match(/Failed password/g),
    ).toHaveLength(1);
    // These get in, and find no store.
    for (const door of ['mcp', 'cli'])
      await expect(connect(door, { keyFile: host.keyFile })).rejects.toThrow('config.json');
    await expect(connect('mcp', { password: 'wrong' })).rejects.toThrow('refused the password');
  });

  // A real sshd checks passwords against the system's accounts, which a test must not change.
  test.each(['password', 'keyboard-interactive'] as const)(
    'a host that takes a %s lets the right one in',
    async (method) => {
      const server = new ssh2.Server({ hostKeys: [await readFile(host.hostKeys[0])] }, (peer) => {
        peer
          .on('error', () => {})
          .on('authentication', (attempt) => {
            const decide = (typed: string) => (typed === 'пароль 1' ? attempt.accept() : attempt.reject([method]));
            if (attempt.method !== method) attempt.reject([method]);
            else if (attempt.method === 'password') decide(attempt.password);
            else attempt.prompt('Password: ', ([typed]) => decide(typed));
          });
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void server.close());
      const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
      await enter({ password: 'пароль 1', fingerprint: host.fingerprint }, address);
      await enter({ ask: { trust: async () => false, secret: async () => 'пароль 1' } }, address);
      await expect(enter({ password: 'other' }, address)).rejects.toThrow('refused the password');
    },
  );

  test('no route and a bad address are named', async () => {
    await expect(enter({}, `127.0.0.1:${await getPort()}`)).rejects.toThrow('cannot be reached over SSH');
    for (const address of ['-oProxyCommand=x', 'a b', 'shop:99999', 'https://shop.example']) {
      await expect(destinationOf(address)).rejects.toThrow('not an SSH address');
    }
  });

  test('any text stays one word in a script', async () => {
    const unit = fc.constantFrom(...'\'"`$\\ \n;&|(){}*!#~aЯ');
    const texts = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 300 });
    const { stdout } = await runScript(await enter(), `printf '%s\\0' ${texts.map(quote).join(' ')}`);
    expect(stdout.split('\0').slice(0, -1)).toEqual(texts);
  });
});
