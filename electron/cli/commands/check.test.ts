import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fillDemo } from '../../../demo/fillDemo.ts';
import { runCli } from '../../testing/runCli.ts';
import { startTestStore } from '../../testing/testStore.ts';

test('the demo has no findings, also with a BOM and CRLF; warnings keep exit 0, and errors give 1', async () => {
  await using shop = await startTestStore();
  await fillDemo(shop.store);
  const check = (...options: string[]) => runCli(['check', '--store', shop.folder, ...options]);
  for (const name of ['melbis_agent_user.php', 'melbis_agent_user.json', 'melbis_inc_agent_table.php']) {
    const text = await readFile(join(shop.folder, 'units', name), 'utf8');
    await shop.writeUnit(name, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  }
  expect(await check()).toEqual({ code: 0, stdout: '', stderr: 'No problems.\n' });

  await shop.addTool('acme_typo', {
    commands: { CmdGet: { id: 'int' } },
    php: "function CmdGet($u, $p) { return $p['ib']; }",
  });
  expect(await check()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^units\/acme_typo.php:3:37: warning: .* ib,/),
  });

  await shop.addTool('acme_ansi', {
    commands: { CmdGet: {} },
    php: "function CmdGet() { return ['result' => true]; }",
  });
  await appendFile(join(shop.folder, 'units', 'acme_ansi.php'), '// café', 'latin1');
  expect(await shop.run('ACME_ANSI', 'CmdGet')).toMatchObject({ result: true });
  await shop.addTool('acme_absent', { commands: { CmdGet: {} } });
  await shop.addTool('acme_broken', { commands: { CmdGet: {} }, php: 'function CmdGet($u, $p) {\nreturn 1 +; }' });
  const { code, stdout } = await check('--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { level: 'error', unit: 'ACME_BROKEN', code: 'syntax', file: 'units/acme_broken.php', line: 4 },
    { level: 'error', unit: 'ACME_ABSENT', message: expect.stringContaining('units/acme_absent.php does not exist') },
    { level: 'warning', unit: 'ACME_ANSI', code: 'notUtf8' },
    { level: 'warning', unit: 'ACME_TYPO', command: 'CmdGet', field: 'ib' },
  ]);
});

test("a registry's names do not steer the terminal", async () => {
  await using shop = await startTestStore();
  await shop.addTool('acme_bin', { commands: { 'Cmd\u001b[2JGet': {} }, php: '' });
  const { stdout } = await runCli(['check', '--store', shop.folder]);
  expect(stdout).toContain('[2JGet');
  expect(stdout).not.toContain('\u001b');
});
