import { once } from 'node:events';
import type { Command } from 'commander';
import { type StoreOptions, targetOf } from './connect.ts';
import { stopSignal } from './stopSignal.ts';
import { parsePort } from './terminal.ts';

export function addOpenCommands(program: Command): void {
  program
    .command('open')
    .description('serve the window to a browser on this computer, behind a one-time link')
    .option('--port <n>', 'the port on 127.0.0.1 (default: any free one)', parsePort)
    .action(async ({ port }: { port?: number }, command: Command) => {
      const [{ createHost }, { serveOnLoopback }] = await Promise.all([
        import('../../host/host.ts'),
        import('../../host/loopback.ts'),
      ]);
      const stopped = once(stopSignal(), 'abort');
      const host = createHost();
      const loopback = await serveOnLoopback(host, port);
      try {
        const named = command.optsWithGlobals<StoreOptions>();
        if ((named.store ?? named.as ?? named.server ?? named.ssh) !== undefined)
          await host.workspace.open(targetOf(named), false);
        else void host.workspace.resume();
        console.error('Open this link in a browser. It works once: Enter prints another, and Ctrl+C stops Toolroom.');
        console.log(loopback.newLink());
        if (process.stdin.isTTY) process.stdin.on('data', () => console.log(loopback.newLink())).unref();
        await stopped;
      } finally {
        await loopback.close();
      }
    });
}
