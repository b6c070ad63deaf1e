import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { StorefrontStatus } from '../../../shared/api/storefront.ts';
import type { StoreOptions } from './connect.ts';

type SettingsOptions = {
  storefront?: string;
  afterWrite?: string;
  liveFolder?: 'yes' | 'no';
  timeLimit?: string;
  memoryLimit?: string;
};

async function init(folder: string, { db, nick }: { db: string; nick?: string }): Promise<void> {
  const { adoptFolder } = await import('../../core/store/adoptFolder.ts');
  const { tables, owner, files } = await adoptFolder(resolve(folder), db, nick);
  const added = [`${tables.length} table(s)`, `${files.length} file(s)`, ...(owner ? ['the owner admin'] : [])];
  console.log(`${resolve(folder)} is a store. Added ${added.join(', ')}.`);
}

/** Its address is kept in the database. The other settings must be readable while the database is away. */
async function storefrontOf(folder: string, address: string | undefined): Promise<StorefrontStatus | undefined> {
  const [{ openStore }, { setStorefront, storefrontStatus }] = await Promise.all([
    import('../../core/store/store.ts'),
    import('../../core/storefront/status.ts'),
  ]);
  const store = await openStore(folder).catch((error: unknown) => {
    if (address !== undefined) throw error;
  });
  if (!store) return undefined;
  try {
    if (address === undefined) return await storefrontStatus(store);
    const status = await setStorefront(store, address);
    if (status.problem) console.error(`The address is kept, but the refresh failed (${status.problem}).`);
    return status;
  } finally {
    await store.close();
  }
}

async function settings(
  { storefront: address, afterWrite, liveFolder, timeLimit, memoryLimit }: SettingsOptions,
  command: Command,
): Promise<void> {
  const { store = '.', server } = command.optsWithGlobals<StoreOptions>();
  if (server !== undefined) command.error("error: a server's settings are changed on the server's own computer.");
  const [{ readConfig }, { readSettings, saveSettings }, { storeKey, workFolderOf }] = await Promise.all([
    import('../../core/store/config.ts'),
    import('../../core/store/settings.ts'),
    import('../../core/store/store.ts'),
  ]);
  await readConfig(resolve(store));
  const workFolder = workFolderOf(storeKey(await realpath(store)));
  const changes = {
    ...(afterWrite !== undefined && { afterWrite }),
    ...(liveFolder && { liveFolder: liveFolder === 'yes' }),
    ...(timeLimit && { timeLimitSeconds: Number(timeLimit) }),
    ...(memoryLimit && { memoryLimitMb: Number(memoryLimit) }),
  };
  const current =
    Object.keys(changes).length > 0 ? await saveSettings(workFolder, changes) : await readSettings(workFolder);
  const storefront = await storefrontOf(store, address);
  console.log(JSON.stringify({ ...current, storefront, workFolder }, null, 2));
}

export function addInitCommands(program: Command): void {
  program
    .command('init <dir>')
    .description('add the missing tables and libraries, and an owner named admin; overwrite nothing')
    .requiredOption('--db <url>', 'mysql://USER[:PASSWORD]@HOST[:PORT]/NAME')
    .option('--nick <prefix>', 'the prefix of the tables (default: ms)')
    .action(init);

  program
    .command('settings')
    .description("print or change this computer's settings for the store")
    .option(
      '--after-write <command>',
      'a shell command to run after a write, with the changed tables as arguments; "" for none',
    )
    .addOption(
      new Option(
        '--live-folder <answer>',
        'the folder is the live one, although the database host is overridden',
      ).choices(['yes', 'no']),
    )
    .option(
      '--storefront <address>',
      'the home page of the site whose cache is refreshed after writes; "off" for none, "" for the default',
    )
    .option('--time-limit <seconds>', 'how long a call may run')
    .option('--memory-limit <megabytes>', 'how much memory a module may use')
    .action(settings);
}
