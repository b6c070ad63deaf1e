import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { shippedPath } from '../../electron/base/paths.ts';
import { answerOf, startDemoStore } from '../../electron/testing/demoStore.ts';
import { runCli } from '../../electron/testing/runCli.ts';

test("the manual's first tool works as printed, and Check finds nothing in it or in the demo", async () => {
  await using shop = await startDemoStore();
  const [, code = ''] = /```php\s+(.*?)```/s.exec(await readFile(shippedPath('docs/modules.md'), 'utf8')) ?? [];
  await shop.addTool('acme_agent_stock', { commands: { CmdLow: { below: 'int=3' } } });
  await shop.writeUnit('acme_agent_stock.php', code);

  const { tables } = answerOf(await shop.run('ACME_AGENT_STOCK', 'CmdLow'));
  expect(new Set(tables.store?.map(({ how }) => how))).toEqual(new Set(['0', '1', '2']));
  expect(JSON.parse((await runCli(['--store', shop.folder, 'check', '--json'])).stdout).findings).toEqual([]);
});
