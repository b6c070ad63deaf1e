import { readdirSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fillDemo } from '../demo/fillDemo.ts';
import { startServer } from '../electron/server/server.ts';
import { startAgent } from '../electron/testing/mcpAgent.ts';
import { runCli } from '../electron/testing/runCli.ts';
import { scratchFolder, type TestStore } from '../electron/testing/testStore.ts';
import { chooseTool, consoleOf, dropFile } from './consolePane.ts';
import { expect, expectAccessible, screenshots, test } from './fixtures.ts';

const LAB = `
function CmdEcho($mUserId, $mParam) {
  echo 'said aloud';
  return ['result' => true, 'message' => 'Echo', 'detail' => ['got' => $mParam]];
}
function CmdRows($mUserId, $mParam) {
  $rows = MELBIS()->SqlSelect(__LINE__, 'SELECT * FROM {DBNICK}_sample ORDER BY id');
  return ['result' => true, 'message' => 'Чай', 'detail' => ['big' => 9007199254740993], 'tables' => ['sample' => $rows]];
}
function CmdMany($mUserId, $mParam) {
  for ($id = 1; $id <= $mParam['count']; $id++)
    $rows[] = ['id' => $id, 'code' => "SAMPLE-$id", 'name' => str_pad("Item $id", $mParam['width']), 'price' => "$id.50", 'stock' => $id % 7];
  $rows[count($rows) - 1]['late'] = 'last';
  return ['result' => true, 'message' => 'Many', 'tables' => ['many' => $rows]];
}
function CmdBreak($mUserId, $mParam) {
  return MELBIS()->SqlSelect(__LINE__, 'SELECT missing FROM {DBNICK}_sample');
}
function CmdSpin($mUserId, $mParam) { while (true); }`;

async function addLab(store: TestStore) {
  await store.addTables({ sample: 'id BIGINT PRIMARY KEY, price DECIMAL(10,2), sold DATETIME, note TEXT' });
  await store.rows(`INSERT INTO ms_sample VALUES (2, 9.00, NULL, '<img src=x>'),
    (9007199254740993, 10.50, '2026-03-01 00:30:00', '=1+1')`);
  const echo = { note: 'str', id: 'int', limit: 'int=50', flag: 'bool', ids: 'int/json', day: 'date' };
  const commands = {
    CmdEcho: echo,
    CmdRows: {},
    CmdMany: { count: 'int!', width: 'int=1' },
    CmdBreak: {},
    CmdSpin: {},
  };
  await store.addTool('acme_agent_lab', { name: 'Lab', commands, php: LAB });
}

test.use({ timezoneId: 'America/Los_Angeles' });

test('the form sends what it shows, and is there after another tool and a restart @full', async ({
  page,
  store,
  openWindow,
}) => {
  await addLab(store);
  await store.addTool('acme_agent_other', { name: 'Other', commands: { CmdList: {} } });
  await store.addTool('acme_agent_door', { name: 'Door', commands: { CmdOpen: { login: 'str', password: 'str' } } });
  await openWindow(store);
  await chooseTool(page, 'Lab');
  const con = consoleOf(page);
  const expectModuleGets = async (json: string) => {
    await con.answered(() => page.keyboard.press('ControlOrMeta+Enter'));
    await expect(con.agentText).toContainText(`"detail":{"got":${json}}`);
  };

  await con.field('note').fill('erased');
  await con.field('note').fill('');
  await expect(con.field('limit')).toHaveAttribute('placeholder', 'Not sent (default 50)');
  await expectModuleGets('{"limit":50}');
  await expect(con.agentText).not.toContainText('said aloud');
  await con.tab('Printed');
  await expect(con.pane.getByRole('region', { name: 'Printed' })).toHaveText('said aloud');
  await con.tab('Agent’s view');

  await con.button('Send empty text').click();
  await con.field('id').fill('9007199254740993');
  await con.field('limit').fill('0');
  await con.button('false').click();
  await con.field('ids').fill('1, 2');
  await expectModuleGets('{"note":"","id":9007199254740993,"limit":0,"flag":false,"ids":[1,2]}');
  await screenshots(page, 'console-form');
  await expectAccessible(page);

  await con.field('ids').fill('[]');
  await con.button('Rehearse').click();
  await expect(con.fieldRow('ids')).toContainText('the list is empty');
  await screenshots(page, 'console-held-back');
  await con.answered(() => con.button('Send anyway').click());
  await expect(con.agentText).toContainText('"result":false,"message":"The [ids] takes one value or a list');

  await con.button('JSON').click();
  await expect(con.pane.locator('.view-lines')).toContainText('"9007199254740993"');
  await con.pane.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.evaluate(() => navigator.clipboard.writeText('{"note": null, "day": "2026-03-01", "ids": [7]}'));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(con.pane.locator('.view-lines')).toContainText('2026-03-01');
  await expectModuleGets('{"limit":50,"ids":[7],"day":"2026-03-01"}');
  await screenshots(page, 'console-json');
  await con.button('Form').click();
  await expect(con.field('ids')).toHaveValue('7');

  await chooseTool(page, 'Other');
  await expect(con.pane).toContainText('This command takes no fields');
  await chooseTool(page, 'Door');
  await con.field('login').fill('sample-login');
  await con.field('password').fill('sample-secret');
  await con.rehearse();
  await chooseTool(page, 'Lab');
  await openWindow(store);
  const kept = readdirSync(store.store.workFolder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join();
  expect(kept).toContain('sample-login');
  expect(kept).not.toContain('sample-secret');
  await expect(con.field('day')).toHaveValue('2026-03-01');
  await con.tab('Recent');
  await screenshots(page, 'console-recent');
  await con.pane.getByRole('button', { name: /"ids":\[1,2\]/ }).click();
  await expect(con.field('id')).toHaveValue('9007199254740993');
  await expect(con.field('day')).toHaveValue('');
});

test("the agent's view is MCP's text, the grid keeps every digit, and a crash leads to its line @full", async ({
  page,
  store,
  openWindow,
}) => {
  await addLab(store);
  await using agent = await startAgent(['--store', store.folder, '--as', 'admin']);
  await agent.begin();
  await openWindow(store);
  await chooseTool(page, 'Lab');
  const con = consoleOf(page);
  const timeless = (text: string | null) =>
    text
      ?.replace(/"(server|module|trip)":\d+/g, '"$1":0')
      .replace(/"call":"[^"]*"/g, '"call":""')
      .replace(/"file":"[^"]*[\\/]tables[\\/]+/g, '"file":"');
  for (const [command, rehearse] of [
    ['CmdEcho', true],
    ['CmdBreak', false],
    ['CmdRows', false],
  ] as const) {
    await con.chooseCommand(command);
    await (rehearse ? con.rehearse() : con.run());
    await con.tab('Agent’s view');
    const overMcp = await agent.call('tool_run', { unit: 'ACME_AGENT_LAB', command, rehearse });
    expect(timeless(await con.agentText.textContent())).toBe(timeless(overMcp.text));
  }
  await expect(con.answer).toContainText(`${(await con.agentText.textContent())?.length} characters`);

  await con.tab('Rows');
  await con.button('Enlarge the answer').click();
  const grid = page.getByRole('grid', { name: 'sample' });
  await grid.getByRole('columnheader', { name: 'price' }).click();
  await grid.getByRole('columnheader', { name: 'price' }).click();
  await expect(grid.getByRole('gridcell')).toHaveText([
    ...['9007199254740993', '10.50', '2026-03-01 00:30:00', '=1+1'],
    ...['2', '9.00', 'NULL', '<img src=x>'],
  ]);
  await grid.getByRole('gridcell').first().click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ControlOrMeta+C');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('10.50');
  await screenshots(page, 'console-large');
  await page.getByRole('searchbox', { name: 'Filter rows' }).fill('10.5');
  await page.getByRole('button', { name: 'Copy these rows' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^id\tprice.*\t10.50\t.*'=1\+1/s);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save these rows as CSV' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(
    "\uFEFFid,price,sold,note\r\n9007199254740993,10.50,2026-03-01 00:30:00,'=1+1\r\n",
  );
  await page.getByRole('button', { name: 'Back to the console' }).click();

  await con.chooseCommand('CmdSpin');
  await con.button('Rehearse').click();
  await con.button('Cancel').click();
  await expect(con.pane).toContainText('The call was cancelled');

  await con.chooseCommand('CmdBreak');
  await con.answer.getByRole('tab', { name: 'SQL' }).click();
  await expect(con.pane.getByRole('tabpanel', { name: 'SQL' })).toContainText(/SELECT missing.*Unknown column/);
  await con.button('acme_agent_lab.php:19').click();
  await expect(page.locator('.active-line-number')).toHaveText('19');
  await screenshots(page, 'console-crash');

  await page.keyboard.insertText("return ['result' => true, 'message' => 'Mended'];");
  await expect(con.pane).toContainText('A rehearsal takes your unsaved code');
  await con.rehearse();
  await expect(con.answer).toContainText('Mended');
  await con.run();
  await expect(con.answer).toContainText('Crashed');
});

test('a large answer draws only the rows in sight, and old answers leave memory @full', async ({
  page,
  store,
  openWindow,
}) => {
  await addLab(store);
  await openWindow(store);
  await chooseTool(page, 'Lab');
  const con = consoleOf(page);
  await con.chooseCommand('CmdMany');
  await con.field('count').fill('100000');
  await con.rehearse();
  const grid = con.pane.getByRole('grid');
  await expect(con.answer).toContainText('100,000 rows');
  await screenshots(page, 'console-rows');
  await expectAccessible(page);
  await grid.press('ControlOrMeta+End');
  await expect(grid.getByRole('row').last()).toHaveAttribute('aria-rowindex', '100001');
  await expect(grid).toHaveAttribute('aria-colcount', '6');
  expect(await grid.getByRole('row').count()).toBeLessThan(30);
  await con.pane.getByRole('searchbox').fill('sample-9999');
  await expect(con.answer).toContainText('11 of 100,000');

  await con.field('count').fill('10');
  await con.field('width').fill('600000');
  const devtools = await page.context().newCDPSession(page);
  const megabytesAfter = async (calls: number) => {
    for (let made = 0; made < calls; made++) await con.rehearse();
    // One reading may count garbage that is not swept yet, while a leak would show in all of them.
    const readings = [];
    while (readings.length < 5) {
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
      readings.push((usedSize + backingStorageSize) / 1e6);
    }
    return Math.min(...readings);
  };
  const full = await megabytesAfter(6);
  expect((await megabytesAfter(6)) - full, 'after 36 MB more of answers').toBeLessThan(10);
});

test('a rehearsal predicts a run, files come by drop, and a saved call is a test @full', async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store, { goods: 20 });
  await openWindow(store);
  await chooseTool(page, 'Currencies');
  const con = consoleOf(page);
  const currencies = () => store.rows('SELECT id, name FROM ms_currency ORDER BY id');
  const before = await currencies();
  await screenshots(page, 'console-empty');

  await con.chooseCommand('CmdUpdate');
  await con.field('id').fill('2');
  await con.field('name').fill('Renamed');
  await con.callAs('trainee');
  await con.rehearse();
  await expect(con.answer).toContainText('is not granted to you');
  await con.callAs('manager');
  await con.rehearse();
  await expect(con.answer.getByRole('listitem')).toContainText(`${before[1]?.name} → Renamed`);
  expect(await currencies()).toEqual(before);
  await screenshots(page, 'console-changes');

  const folder = await scratchFolder('calls');
  await con.tab('Saved calls');
  await con.button('Folder…').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(store.folder);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('may be open to the web');
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await con.tab('Console');
  const save = async (name: string) => {
    await con.button('Save this call').click();
    await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill(name);
    await screenshots(page, 'console-save');
    await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await save('A manager renames');
  expect(JSON.parse(await readFile(join(folder, 'a-manager-renames.call.json'), 'utf8'))).toMatchObject({
    as: 'manager',
    params: { id: [2], name: 'Renamed' },
    expect: { result: true, changes: { currency: { changed: 1 } } },
  });

  await con.callAs('admin');
  await con.chooseCommand('CmdRemove');
  await con.field('id').fill('3');
  await con.rehearse();
  await screenshots(page, 'console-apply');
  await con.button('Run with apply…').click();
  await con.confirmRun();
  await expect(con.answer).toContainText(/Changed .*Currencies: .*1 removed/);
  expect(await currencies()).toEqual(before.slice(0, 2));
  await expect(con.fieldRow('apply').getByRole('button', { pressed: true })).toContainText('Not sent');

  await chooseTool(page, 'Products');
  await con.chooseCommand('CmdPriceImport');
  await dropFile(page, con.field('rows'), 'bad.jsonl', Buffer.from('{"price": 1}\n{"price": }'));
  await expect(page.getByRole('alert')).toContainText('line 2');
  const prices =
    '\uFEFF{"code_shop": "SAMPLE-00001", "price": 180.50}\r\n\r\n{"code_shop": "SAMPLE-00002", "price": 73}\r\n';
  await dropFile(page, con.field('rows'), 'prices.jsonl', Buffer.from(prices));
  await expect(con.fieldRow('rows')).toContainText('prices.jsonl · 2 rows');
  await openWindow(store);
  await con.rehearse();
  await expect(con.answer).toContainText('→ 180.50');

  await con.chooseCommand('CmdPhotoAdd');
  const gif = Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
  await dropFile(page, con.button('Drop files here, or choose them'), 'Фото 1.gif', gif);
  await con.field('elem_id').fill('1');
  await con.rehearse();
  await expect(con.answer).toContainText('1 photo(s) added');
  await screenshots(page, 'console-files');
  await save('A photo is added');

  const wrong = { unit: 'MELBIS_AGENT_CURRENCY', command: 'CmdList', expect: { rows: { currency: 9 } } };
  await writeFile(join(folder, 'wrong.call.json'), JSON.stringify(wrong));
  await con.tab('Saved calls');
  await con.button('Rehearse all').click();
  await expect(con.pane).toContainText(/Rehearsed at [\d:]+ 2 passed, 1 failed/);
  await expect(con.pane).toContainText('rows.currency: expected 9, got 2');
  await screenshots(page, 'console-saved');
  await expectAccessible(page);
  expect((await runCli(['test', folder, '--store', store.folder])).stdout).toContain('2 passed, 1 failed');
  expect(await store.rows('SELECT id FROM ms_files_store')).toEqual([]);
});

test("through a server, saved calls go into a folder of the browser's computer", async ({ page, store }) => {
  await addLab(store);
  const server = await startServer(store.app, { host: '127.0.0.1', port: 0 });
  const { secret } = await store.owner.call('keys.issue', { name: 'test' });
  // The system's folder dialog cannot be driven, so it answers with the browser's own private folder.
  await page.addInitScript((key) => {
    sessionStorage.setItem('toolroom.token', key);
    Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() });
  }, secret);
  try {
    await page.goto(server.url);
    await chooseTool(page, 'Lab');
    const con = consoleOf(page);
    await con.field('id').fill('7');
    await con.rehearse();
    await con.button('Save this call').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('button', { name: 'Folder…' }).click();
    await dialog.getByRole('checkbox', { name: 'detail.got.limit' }).uncheck();
    await expect(dialog).toContainText(/"got": \{\s+"id": 7\s+\}/);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden();
    await con.field('id').fill('8');

    await page.reload();
    await con.tab('Saved calls');
    await con.button('Rehearse all').click();
    await expect(con.pane).toContainText('1 passed, 0 failed');
    await con.pane.getByRole('button', { name: /lab CmdEcho/ }).click();
    await expect(con.field('id')).toHaveValue('7');
    await page.getByRole('button', { name: 'Bring mine back' }).click();
    await expect(con.field('id')).toHaveValue('8');
  } finally {
    await page.goto('about:blank');
    await server.close();
  }
});
