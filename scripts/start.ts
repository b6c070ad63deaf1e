import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../shared/util/refusal.ts';
import { ELECTRON_INSTALLER, findElectron, hasDisplay } from './electronBinary.ts';
import { buildIfStale } from './freshBuild.ts';
import { database, provide } from './systemPackages.ts';

const DOWNLOAD_TIMEOUT_MS = 300_000;
/** A failure later than this is a crash of the running app, not a failure to start. */
const START_UP_MS = 20_000;

/** Runs the desktop app to its end, or gives the reason why it cannot start. */
async function runDesktop(): Promise<string | undefined> {
  if (!hasDisplay()) return 'there is no display';
  if (!findElectron()) {
    console.error("\nInstalling Electron's binary (about 120 MB)");
    spawnSync(process.execPath, [ELECTRON_INSTALLER], {
      stdio: ['ignore', 'inherit', 'ignore'],
      timeout: DOWNLOAD_TIMEOUT_MS,
    });
  }
  const electron = findElectron();
  if (!electron) return 'its binary could not be downloaded; "npx install-electron" tries again and says why';
  // A terminal inside an Electron editor may have set this.
  const { ELECTRON_RUN_AS_NODE: _inherited, ...env } = process.env;
  const startedAt = Date.now();
  const [code, signal] = await once(spawn(electron, ['.'], { stdio: 'inherit', env }), 'exit');
  if (code !== 0 && Date.now() - startedAt < START_UP_MS) return `it ended at once with ${signal ?? `code ${code}`}`;
  process.exitCode = code ?? 1;
}

async function runInBrowser(options: string[]): Promise<void> {
  process.argv.splice(2, Number.POSITIVE_INFINITY, 'open', ...options);
  await import(pathToFileURL('dist/cli.js').href);
}

const options = process.argv.slice(2);
const namesStore = options.some((option) => /^--(store|server)\b/.test(option));
if (!namesStore && !(await provide(database, 'the demo store'))) console.error('An existing store opens without it.');
buildIfStale();

if (options.length > 0) await runInBrowser(options.filter((option) => option !== '--browser'));
else {
  const obstacle = await runDesktop().catch(messageOf);
  if (obstacle) {
    console.error(`\nElectron cannot start here: ${obstacle}. The same window is served to your browser instead.`);
    await runInBrowser([]);
  }
}
