import { readdirSync, readFileSync } from 'node:fs';
import { findElectron, hasDisplay } from './electronBinary.ts';
import { buildIfStale } from './freshBuild.ts';
import { step, stepsTogether } from './step.ts';
import { browser, database, nativePhp, nginx, provide, sshServer } from './systemPackages.ts';

const provided = [await provide(database, 'the tests'), await provide(browser, 'the tests')];
if (process.platform === 'linux')
  for (const program of [sshServer, nativePhp, nginx]) provided.push(await provide(program, 'the tests'));
if (provided.includes(false)) process.exit(1);

/** Side by side, so that neither's start or last file leaves the processor idle. */
function runTests(vitest: string, playwright: string): Promise<void> {
  return stepsTogether({
    Tests: `npx vitest run ${vitest}`,
    'Tests in the browser': `npx playwright test --workers=2 ${playwright}`,
  });
}

process.env.TOOLROOM_SKIP_BUILD = 'all';
if (process.argv.includes('--full')) {
  buildIfStale();
  const files = ['shared', 'electron', 'renderer', 'demo', 'scripts']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('@full'));
  process.env.TOOLROOM_FULL = '1';
  await runTests(`-t @full ${files.join(' ')}`, '--grep @full');
} else {
  await stepsTogether({ Style: 'npm run -s lint', Types: 'npm run -s typecheck', 'Unused code': 'npm run -s knip' });
  step('Building', 'npm run -s build');
  await runTests('', '--grep-invert @full');
  if (!findElectron() || !hasDisplay())
    console.error('Electron was not started: its test needs a display, and the binary from "npx install-electron".');
}
