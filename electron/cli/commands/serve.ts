import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { StoreOptions } from './connect.ts';
import { stopSignal } from './stopSignal.ts';
import { parsePort } from './terminal.ts';

/** Running requests get 25 seconds, and Docker kills at 30. */
const STOP_MS = 29_000;

type ServeOptions = StoreOptions & { host: string; port: number; tlsCert?: string; tlsKey?: string; proxy?: string[] };

async function serve(command: Command): Promise<void> {
  const { store = '.', as, server, host, port, tlsCert, tlsKey, proxy } = command.optsWithGlobals<ServeOptions>();
  if (as !== undefined || server !== undefined)
    command.error('serve takes --store only: everyone signs in as themselves.');
  if (!tlsCert !== !tlsKey) command.error('--tls-cert and --tls-key go together.');
  const tls = tlsCert && tlsKey ? { cert: await readFile(tlsCert), key: await readFile(tlsKey) } : undefined;

  const [{ openApp }, { startServer }, { storefrontStatus }, { keepRunning }] = await Promise.all([
    import('../../core/api/app.ts'),
    import('../../server/server.ts'),
    import('../../core/storefront/status.ts'),
    import('../../core/schedules/runner.ts'),
  ]);
  const stopped = once(stopSignal(STOP_MS), 'abort');
  const app = await openApp(store);
  try {
    const running = await startServer(app, { host, port, tls, proxies: proxy });
    app.php.warmUp();
    console.error(`Serving ${app.store.name}${proxy ? ` behind ${proxy.join(' and ')}` : ''}. Ctrl+C stops it.`);
    if ((await storefrontStatus(app.store)).problem === 'noAddress') {
      console.error(
        'The storefront caches its pages, and its address is not known. Name it with "toolroom settings --storefront URL".',
      );
    }
    console.log(running.url);
    const stopSchedules = keepRunning(app, 'server');
    await stopped;
    await Promise.all([running.close(), stopSchedules()]);
  } finally {
    await app.close();
  }
}

export function addServeCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the API and the window over HTTP, so that nobody needs the database password')
    .option('--host <address>', 'the address to listen on; beyond loopback it needs TLS or --proxy', '127.0.0.1')
    .option('--port <n>', 'the port, or 0 for any free one', parsePort, 8640)
    .option('--tls-cert <file>', 'the certificate chain, as PEM; the server answers to the names in it')
    .option('--tls-key <file>', "the certificate's private key, as PEM")
    .option(
      '--proxy <url...>',
      'the address that people use: https://… of a TLS proxy, or http://localhost:… of a tunnel',
    )
    .action((_options: unknown, command: Command) => serve(command));
}
