import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import which from 'which';
import { scratchFolder } from './testStore.ts';

/** All that the host's scripts may rely on. Docker is there only where a test adds a stand-in. */
const PROGRAMS =
  'sh id readlink stat grep sha256sum flock rm rmdir mkdir chown df awk tar gzip mv cat sleep timeout cp setsid'.split(
    ' ',
  );

export function makeKey(file: string, type = 'ed25519', passphrase = '') {
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', passphrase, '-f', file]);
  return file;
}

/** Stands in the way to the host, to delay every byte by half a round trip, drop the link, or count what is sent. */
export async function startWire(port: number, roundTripMs = 0) {
  const sockets = new Set<Socket>();
  const later = (work: () => unknown) => (roundTripMs ? setTimeout(work, roundTripMs / 2) : work());
  const pass = (from: Socket, to: Socket) => {
    sockets.add(from.setNoDelay());
    from.on('error', () => {}).on('data', (chunk) => later(() => to.write(chunk)));
    from.on('close', () => later(() => sockets.delete(from) && to.end()));
  };
  const server = createServer((client) => {
    wire.connections++;
    if (wire.isDown) return client.destroy();
    if (wire.isSilent) return sockets.add(client.on('error', () => {}).resume());
    const upstream = connect(port, '127.0.0.1');
    pass(client, upstream);
    pass(upstream, client);
    return client.on('data', ({ length }) => {
      wire.bytesSent += length;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const wire = {
    port: (server.address() as AddressInfo).port,
    connections: 0,
    bytesSent: 0,
    isDown: false,
    isSilent: false,
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    close() {
      wire.cut();
      server.close();
    },
  };
  return wire;
}

/**
 * A real `sshd` on loopback that lets this user in by key, with a home, a PATH and a folder for Toolroom of its own. It also
 * gives this process an empty home and no agent, so that nobody's real keys or hosts are read.
 */
export async function startSshHost({ roundTripMs = 0 } = {}) {
  const sshd = which.sync('sshd', { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
  if (!sshd) throw new Error('These tests need sshd. Run: sudo apt-get install openssh-server');
  const root = await scratchFolder('ssh');
  const [bin, home, guestHome] = ['bin', 'home', 'guest'].map((name) => join(root, name)) as [string, string, string];
  await chmod(root, 0o755);
  await mkdir(bin);
  await mkdir(join(home, '.ssh'), { recursive: true });
  for (const name of PROGRAMS) await symlink(which.sync(name), join(bin, name));
  await symlink(process.execPath, join(bin, 'node'));
  // The system's own profile would put this computer's programs on a login shell's path.
  const shell = join(root, 'shell');
  await writeFile(shell, '#!/bin/sh\n[ "$1" = -l ] && shift && . "$HOME/.profile"\nexec sh "$@"\n', { mode: 0o755 });
  const setProfile = (script: string) => writeFile(join(root, '.profile'), script);
  await setProfile('');
  const keyFile = makeKey(join(root, 'client'));
  const hostKeys = [makeKey(join(root, 'host')), makeKey(join(root, 'host-ecdsa'), 'ecdsa')];
  const authorizedKeys = join(root, 'authorized_keys');
  await writeFile(authorizedKeys, await readFile(`${keyFile}.pub`));
  // As root, sshd wants the folder that its service would have made.
  if (process.getuid?.() === 0) await mkdir('/run/sshd', { recursive: true });
  const port = await getPort({ host: '127.0.0.1' });
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    ...hostKeys.map((file) => `HostKey ${file}`),
    `AuthorizedKeysFile ${authorizedKeys}`,
    `SetEnv PATH=${bin} HOME=${root} SHELL=${shell} TOOLROOM_SSH_HOME=${guestHome}`,
    'PidFile none',
    'StrictModes no',
    'PermitRootLogin yes',
    'KbdInteractiveAuthentication no',
  ];
  await writeFile(join(root, 'sshd_config'), settings.join('\n'));
  const server = spawn(sshd, ['-D', '-e', '-f', join(root, 'sshd_config')], { stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  await new Promise((resolve, reject) => {
    server.once('exit', () => reject(new Error(`sshd stopped: ${log}`)));
    server.stderr.on('data', (text) => {
      log += text;
      if (log.includes('listening')) resolve(undefined);
    });
  });
  const wire = await startWire(port, roundTripMs);
  const { HOME, SSH_AUTH_SOCK = '' } = process.env;
  Object.assign(process.env, { HOME: home, SSH_AUTH_SOCK: '' });
  const user = userInfo().username;
  const knownHosts = join(home, '.ssh/known_hosts');
  return {
    address: `${user}@127.0.0.1:${wire.port}`,
    user,
    root,
    bin,
    home,
    guestHome,
    keyFile,
    hostKeys,
    authorizedKeys,
    knownHosts,
    wire,
    /** What a login shell runs first. */
    setProfile,
    fingerprint: execFileSync('ssh-keygen', ['-lf', `${hostKeys[0]}.pub`], { encoding: 'utf8' }).split(
      ' ',
    )[1] as string,
    log: () => log,
    trust: async (hostKey = hostKeys[0]) =>
      writeFile(knownHosts, `[127.0.0.1]:${wire.port} ${await readFile(`${hostKey}.pub`, 'utf8')}`),
    /** A stand-in that keeps its table in a file, so that nobody's real one is touched. Nothing runs the jobs. */
    async addCrontab(jobs = '') {
      const table = join(root, 'crontab');
      await writeFile(table, jobs);
      await writeFile(join(bin, 'crontab'), `#!/bin/sh\n[ "$1" = -l ] && exec cat ${table}; cat >${table}\n`, {
        mode: 0o755,
      });
      return table;
    },
    /** The ids of the processes that run from Toolroom's folder on this host. */
    async guests() {
      const ids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
      const commands = await Promise.all(ids.map((id) => readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '')));
      return ids.filter((_id, at) => commands[at]?.includes(guestHome));
    },
    [Symbol.dispose]() {
      Object.assign(process.env, { HOME, SSH_AUTH_SOCK });
      wire.close();
      server.kill();
    },
  };
}

export type SshHost = Awaited<ReturnType<typeof startSshHost>>;
