import { resolve } from 'node:path';
import type { Command } from 'commander';

export function addDemoCommands(program: Command): void {
  program
    .command('demo')
    .description('create the demo store, with a database of its own; do nothing if it is there')
    .argument('<dir>', 'a new or empty folder')
    .action(async (dir: string) => {
      const { createDemo } = await import('../../../demo/createDemo.ts');
      const interrupt = new AbortController();
      for (const name of ['SIGINT', 'SIGTERM'] as const) process.once(name, () => interrupt.abort());
      const folder = resolve(dir);
      const isNew = await createDemo(folder, interrupt.signal);
      console.log(`The demo store is ${isNew ? 'ready' : 'already'} in ${folder}. Its owner's login is admin.`);
      console.error(`Try: toolroom --store "${dir}" call MELBIS_AGENT_CURRENCY CmdList`);
    });
}
