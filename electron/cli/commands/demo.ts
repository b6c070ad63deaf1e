import { resolve } from 'node:path';
import type { Command } from 'commander';
import { interruption } from '../../base/interruption.ts';

export function addDemoCommands(program: Command): void {
  program
    .command('demo')
    .description('create the demo store, with a database of its own; do nothing if it is there')
    .argument('<dir>', 'a new or empty folder')
    .action(async (dir: string) => {
      const { createDemo } = await import('../../../demo/createDemo.ts');
      const folder = resolve(dir);
      const isNew = await createDemo(folder, interruption());
      console.log(`The demo store is ${isNew ? 'ready' : 'already'} in ${folder}. Its owner's login is admin.`);
      console.error(`Try: toolroom --store "${dir}" call MELBIS_AGENT_CURRENCY CmdList`);
    });
}
