import { readdirSync, readFileSync } from 'node:fs';
import { buildIfStale } from './freshBuild.ts';
import { step } from './step.ts';
import { database, provide } from './systemPackages.ts';

if (!(await provide(database, 'the tests'))) process.exit(1);
buildIfStale();

const files = ['shared', 'electron', 'renderer', 'demo', 'scripts']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('testing/full.ts'));
process.env.TOOLROOM_FULL = '1';
step('The exhaustive runs', `npx vitest run ${files.join(' ')}`);
