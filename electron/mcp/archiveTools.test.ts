import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { clientOf } from '../client/direct.ts';
import { exportToFile } from '../client/localArchive.ts';
import { readArguments } from '../client/readArguments.ts';
import { TableFolder } from '../client/tableFolder.ts';
import { addSampleRows, saveEdit } from '../testing/sampleRegistry.ts';
import { scratchFolder, startTestStore } from '../testing/testStore.ts';
import { archiveTools } from './archiveTools.ts';
import type { StoreTool } from './mcpTool.ts';

test('an agent exports, compares, and transfers only with both rights', async () => {
  await using shop = await startTestStore();
  await saveEdit(shop, addSampleRows);
  const baseFolder = await scratchFolder();
  const agentOf = async (login: string, operations: string[]) => {
    const userId = await shop.addUser(login, operations);
    const client = clientOf(shop.app, { userId, door: 'mcp', client: 'test', isDirect: true });
    const context = { client, disk: { baseFolder, tables: new TableFolder(baseFolder) }, askedAt: 0 };
    return async (name: string, input: object) => {
      const tool = archiveTools.find((one) => one.name === name) as StoreTool;
      return JSON.parse((await tool.run(context, readArguments(tool.input, input))).text);
    };
  };
  const keeper = await agentOf('keeper', ['AGENT_TOOL_EXPORT']);
  const editor = await agentOf('editor', ['PUT_AGENT_OPTION']);
  const coder = await agentOf('coder', ['AGENT_ENGINE_DEV_WRITE']);
  const developer = await agentOf('developer', ['PUT_AGENT_OPTION', 'AGENT_ENGINE_DEV_WRITE']);

  await expect(keeper('tool_export', { output: 'config.json' })).rejects.toThrow('ends in .zip');
  await expect(editor('tool_export', {})).rejects.toThrow('AGENT_TOOL_EXPORT');
  const archive = 'copies/monday.zip';
  expect(await keeper('tool_export', { output: archive })).toEqual({
    file: join(baseFolder, archive),
    bytes: expect.any(Number),
    index: { melbis: expect.objectContaining({ format: 1 }) },
    tools: 3,
    files: 3,
    warnings: expect.arrayContaining([expect.stringContaining('shop_agent_bins.php is absent')]),
  });

  await shop.rows("UPDATE {DBNICK}_agent_tool_param SET descr = 'Reworded.'");
  const { total, differences } = await keeper('tool_compare', { archive, unit: 'SHOP_AGENT_ORDERS' });
  const id = differences.rows[0][0];
  expect([total, differences.rows]).toEqual([
    1,
    [[id, 'field', 'change', 'SHOP_AGENT_ORDERS', 'CmdList since', ['descr']]],
  ]);
  expect((await keeper('tool_compare', { archive, id })).values).toEqual([
    { property: 'descr', store: 'Reworded.', archive: '' },
  ]);

  await expect(editor('tool_transfer', { archive, ids: [id] })).rejects.toThrow('SCRIPTS_PHP_SAVE');
  await expect(coder('tool_transfer', { archive, ids: [id] })).rejects.toThrow('PUT_AGENT_OPTION');
  const { waiting } = await developer('tool_transfer', { archive, ids: [id] });
  expect((await developer('tool_compare', { archive })).total).toBe(3);
  await shop.owner.call('approvals.approve', { id: waiting.request });
  expect((await developer('tool_compare', { archive })).total).toBe(2);
});

test("an export makes the agent's folder if it is not there yet", async () => {
  await using shop = await startTestStore();
  const folder = join(await scratchFolder(), 'new');
  expect(dirname((await exportToFile(shop.owner, { folder })).file)).toBe(folder);
});
