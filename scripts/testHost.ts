// Runs electron/testing/stockHost against a real Docker host in a virtual machine.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { dataPath } from '../electron/base/paths.ts';
import { provideDisk } from '../electron/testing/stockHost/disk.ts';
import { bootMachine } from '../electron/testing/stockHost/machine.ts';
import { buildIfStale } from './freshBuild.ts';
import { givenArguments, step } from './step.ts';
import { fromCondaForge, provide } from './systemPackages.ts';

if (process.platform !== 'linux' || process.arch !== 'x64') {
  console.error('These tests make their host from Debian on x86-64. Run them on such a computer.');
  process.exit(1);
}

const node = dataPath('tools/node-22');
const mysql = dataPath('tools/mysql-8.4');
const programs = [
  {
    name: 'QEMU and mmdebstrap',
    isPresent: async () => ['qemu-system-x86_64', 'mmdebstrap'].every((name) => which.sync(name, { nothrow: true })),
    commands: {
      'apt-get':
        'apt-get update -q && apt-get install -qy --no-install-recommends qemu-system-x86 mmdebstrap e2fsprogs',
    },
  },
  {
    name: 'Node 22',
    isPresent: async () => existsSync(join(node, 'bin/node')),
    commands: fromCondaForge(node, 'nodejs=22'),
  },
  {
    name: 'MySQL 8.4',
    isPresent: async () => existsSync(join(mysql, 'bin/mysqld')),
    commands: fromCondaForge(mysql, 'mysql-server=8.4'),
  },
];
for (const program of programs) if (!(await provide(program, 'these tests'))) process.exit(1);

buildIfStale();
const disk = await provideDisk(node, mysql);
console.error('\nStarting the virtual machine.');
const machine = await bootMachine(disk);
machine.leave();
Object.assign(process.env, { TOOLROOM_TEST_MACHINE: machine.port, TOOLROOM_MYSQLD: join(mysql, 'bin/mysqld') });
step('Tests on a stock host', `npx vitest run -c electron/testing/stockHost/vitest.config.ts ${givenArguments()}`);
await machine.stop();
