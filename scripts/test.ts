import { step } from './step.ts';
import { browser, database, nativePhp, nginx, provide, sshServer } from './systemPackages.ts';

const provided = [await provide(database, 'the tests'), await provide(browser, 'the tests')];
if (process.platform === 'linux')
  for (const program of [sshServer, nativePhp, nginx]) provided.push(await provide(program, 'the tests'));
if (provided.includes(false)) process.exit(1);

step('Style', 'npm run -s lint');
step('Types', 'npm run -s typecheck');
step('Unused code', 'npm run -s knip');
step('Building', 'npm run -s build');
process.env.TOOLROOM_SKIP_BUILD = 'all';
step('Tests', 'npx vitest run');
step('Tests in the browser', 'npx playwright test --grep-invert @full');
