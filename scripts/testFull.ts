import { readdirSync, readFileSync } from 'node:fs';
import { buildIfStale } from './freshBuild.ts';
import { step } from './step.ts';
import { browser, database, provide, sshServer } from './systemPackages.ts';

for (const program of [database, browser, ...(process.platform === 'linux' ? [sshServer] : [])])
  if (!(await provide(program, 'the tests'))) process.exit(1);
buildIfStale();
process.env.TOOLROOM_SKIP_BUILD = 'all';

const files = ['shared', 'electron', 'renderer', 'demo', 'scripts']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('testing/full.ts'));
process.env.TOOLROOM_FULL = '1';
step('The exhaustive runs', `npx vitest run ${files.join(' ')}`);
step('The long journeys in the browser', 'npx playwright test --grep @full');
