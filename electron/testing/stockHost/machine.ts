import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import ssh2 from 'ssh2';
import { sayReady, startScript } from '../../ssh/shell.ts';

export const ROOT_PASSWORD = 'sample-password';
const BOOT_MS = 20 * 60_000;
/** A reboot does not close a connection, and only the next packet shows that it is gone. */
const KEEPALIVE = { keepaliveInterval: 10_000, keepaliveCountMax: 60 };

function tryToEnter(port: number) {
  return new Promise<ssh2.Client | null>((resolve) => {
    const client = new ssh2.Client();
    client
      .on('ready', () => resolve(client))
      .on('error', () => resolve(null))
      .on('close', () => resolve(null))
      .connect({
        host: '127.0.0.1',
        port,
        username: 'root',
        password: ROOT_PASSWORD,
        readyTimeout: 60_000,
        ...KEEPALIVE,
      });
  });
}

/** Root's shell on the machine behind this port, once it lets root in. */
export async function enterMachine(port: number, isWorthWaiting = () => true) {
  let entered = await tryToEnter(port);
  while (!entered && isWorthWaiting()) entered = await sleep(2000).then(() => tryToEnter(port));
  if (!entered) throw new Error('The virtual machine did not let root in.');
  const client = entered;
  return {
    /** What a script prints. It throws if any of its commands fails. */
    async run(script: string, input?: Readable) {
      const { channel, isReady, ended } = await startScript(client, `set -e\n${input ? sayReady : ''}\n${script}`);
      if (input && (await isReady)) input.pipe(channel.resume());
      const { status, stdout, stderr } = await ended;
      if (status !== 0) throw new Error(`${script}\nended with ${status}: ${stdout}${stderr}`);
      return stdout.trim();
    },
    /** As `ssh -L` does, to a port on the host's loopback. */
    async forward(to: number) {
      const server = createServer((socket) =>
        client.forwardOut('127.0.0.1', 0, '127.0.0.1', to, (error, channel) =>
          error ? socket.destroy() : pipeline(socket, channel, socket, () => {}),
        ),
      );
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      return { url, [Symbol.dispose]: () => void server.close() };
    },
    closed: new Promise<void>((resolve) => client.once('close', resolve)),
    leave: () => void client.end(),
  };
}

export type Shell = Awaited<ReturnType<typeof enterMachine>>;

/** Starts the machine in this folder. It reaches nothing outside itself, and only its sshd is reached, on loopback. */
export async function bootMachine(folder: string, { keepsChanges = false } = {}) {
  const port = await getPort({ host: '127.0.0.1' });
  const options = [
    // A newer processor's string instructions are slow to emulate.
    '-cpu Westmere -accel tcg,thread=multi -smp 2 -m 3G -nodefaults -display none -device virtio-rng-pci',
    '-kernel kernel -initrd initrd -serial file:console.log',
    `-drive file=disk.raw,format=raw,if=virtio,cache=unsafe,snapshot=${keepsChanges ? 'off' : 'on'}`,
    `-nic user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:${port}-:22`,
  ].flatMap((line) => line.split(' '));
  const kernelLine = 'root=/dev/vda rw console=ttyS0 quiet mitigations=off pci=noacpi no_timer_check nowatchdog';
  const qemu = spawn('qemu-system-x86_64', [...options, '-append', kernelLine], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  process.once('exit', () => qemu.kill());
  const ended = once(qemu, 'exit');
  const deadline = Date.now() + BOOT_MS;
  const shell = await enterMachine(port, () => qemu.exitCode === null && Date.now() < deadline).catch(async (cause) => {
    qemu.kill();
    throw new Error(`The virtual machine did not start:\n${await readFile(join(folder, 'console.log'))}`, { cause });
  });
  return {
    ...shell,
    port,
    async stop() {
      if (keepsChanges) await shell.run('systemctl --no-block poweroff').catch(() => {});
      else qemu.kill();
      shell.leave();
      await ended;
    },
  };
}
