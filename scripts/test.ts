import { readdirSync, readFileSync } from 'node:fs';
import { findElectron, hasDisplay } from './electronBinary.ts';
import { buildIfStale } from './freshBuild.ts';
import { step } from './step.ts';
import { browser, database, nativePhp, nginx, provide, sshServer } from './systemPackages.ts';

const provided = [await provide(database, 'the tests'), await provide(browser, 'the tests')];
if (process.platform === 'linux')
  for (const program of [sshServer, nativePhp, nginx]) provided.push(await provide(program, 'the tests'));
if (provided.includes(false)) process.exit(1);

process.env.TOOLROOM_SKIP_BUILD = 'all';
if (process.argv.includes('--full')) {
  buildIfStale();
  const files = ['shared', 'electron', 'renderer', 'demo', 'scripts']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('@full'));
  process.env.TOOLROOM_FULL = '1';
  step('The exhaustive runs', `npx vitest run -t @full ${files.join(' ')}`);
  step('The long journeys in the browser', 'npx playwright test --grep @full');
} else {
  step('Style', 'npm run -s lint');
  step('Types', 'npm run -s typecheck');
  step('Unused code', 'npm run -s knip');
  step('Building', 'npm run -s build');
  step('Tests', 'npx vitest run');
  step('Tests in the browser', 'npx playwright test --grep-invert @full');
  if (!findElectron() || !hasDisplay())
    console.error('Electron was not started: its test needs a display, and the binary from "npx install-electron".');
}
