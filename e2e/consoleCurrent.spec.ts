import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { scratchFolder, startTestStore } from '../electron/testing/testStore.ts';
import { chooseTool, consoleOf, dropFile } from './consolePane.ts';
import { expect, SMALLEST, screenshots, sharedStore, smallScreenshot, switchLanguage, test } from './fixtures.ts';

const DONE = "return ['result' => true, 'message' => 'Fine'];";
const ZERO = `MELBIS()->SqlQuery(__LINE__, 'UPDATE {DBNICK}_stock SET how = 0'); ${DONE}`;
const LIST = `return ['result' => true, 'message' => 'Rows',
  'tables' => ['stock' => MELBIS()->SqlSelect(__LINE__, 'SELECT * FROM {DBNICK}_stock')]];`;

const shop = sharedStore(async () => {
  const store = await startTestStore();
  await store.addTables({ stock: 'id INT PRIMARY KEY, how INT', bin: 'id INT PRIMARY KEY, how INT' });
  await store.rows('INSERT INTO ms_bin VALUES (1, 5), (2, 0), (3, 0)');
  await store.rows('INSERT INTO ms_stock VALUES (1, 5), (2, 6), (3, 7), (4, 8), (5, 9)');
  const php = `function CmdGo($u, $p) { MELBIS()->SqlQuery(__LINE__, 'UPDATE {DBNICK}_bin SET how = how + 1 WHERE id = 3'); ${DONE} }`;
  await store.addTool('acme_restock', { commands: { CmdGo: {} }, php });
  return store;
});

const writeCommand = (stem: string, body: string) =>
  shop.writeUnit(`${stem}.php`, `<?php\nnamespace ${stem.toUpperCase()};\nfunction CmdGo($u, $p) {\n${body}\n}\n`);

/** Opens the window on a new tool with the one command CmdGo. */
async function openTool(
  page: Page,
  openWindow: (store: typeof shop) => Promise<void>,
  stem: string,
  body: string,
  fields: Record<string, string> = {},
) {
  await shop.addTool(stem, { name: stem, commands: { CmdGo: fields } });
  await writeCommand(stem, body);
  await openWindow(shop);
  await chooseTool(page, stem);
  await expect(page.getByRole('button', { name: /No problems|error|warning/ })).toBeVisible();
  return consoleOf(page);
}

async function keptOnDisk() {
  const entries = await readdir(shop.store.workFolder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return (await Promise.all(files.map((entry) => readFile(join(entry.parentPath, entry.name), 'utf8')))).join();
}

test('a prediction does not outlive its fields or its code', async ({ page, openWindow }) => {
  const con = await openTool(page, openWindow, 'acme_predict', DONE, { note: 'str' });
  await con.rehearse();
  await expect(con.answer).toContainText('would change nothing');
  await con.field('note').fill('other');
  await expect(con.answer).toContainText('Out of date');
  await expect(con.answer).not.toContainText('would change nothing');

  await con.rehearse();
  await writeCommand('acme_predict', ZERO);
  await con.button('Run…').click();
  await expect(page.getByRole('dialog')).toContainText(/as admin.*"note":"other".*5 changed/s);
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText(
    /^As of \d\d:\d\d:\d\d, a run would make these changes: stock: 5 changed$/,
  );
  await screenshots(page, 'console-run');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expect(con.answer).toContainText('Out of date');
});

test('a run does what its dialog showed or asks again, and can be undone after a restart', async ({
  page,
  openWindow,
}) => {
  const body = `MELBIS()->SqlQuery(__LINE__, 'UPDATE {DBNICK}_bin SET how = 0 WHERE id < 3'); ${DONE}`;
  const con = await openTool(page, openWindow, 'acme_run', body);
  const dialog = page.getByRole('dialog');
  const amounts = async () =>
    (await shop.rows('SELECT how FROM ms_bin WHERE id < 3 ORDER BY id')).map(({ how }) => Number(how));
  await con.rehearse();
  await expect(con.answer).toContainText('bin: 1 changed');
  await con.button('Run…').dblclick({ delay: 100 });
  await expect(dialog.getByRole('status')).toContainText('bin: 1 changed');

  await shop.run('acme_restock', 'CmdGo', {});
  await expect(dialog).toContainText('data has changed since');
  await dialog.getByRole('button', { name: 'Rehearse again' }).click();
  await expect(dialog.getByRole('status')).toContainText('bin: 1 changed');
  await shop.rows('UPDATE ms_bin SET how = 9 WHERE id = 2');
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(dialog).toContainText(/decide again.*bin: 2 changed/s);
  await expect(dialog).not.toContainText('Out of date');
  expect(await amounts()).toEqual([5, 9]);
  await screenshots(page, 'console-run-again');
  await con.confirmRun();
  expect(await amounts()).toEqual([0, 0]);

  await con.tab('Recent');
  await con.pane.getByRole('button', { name: /Rehearsed Out of date/ }).click();
  await expect(con.answer).toContainText('data has changed since');
  await expect(con.answer).not.toContainText('bin: 1 changed');

  await openWindow(shop);
  await con.button('Undo…').click();
  await expect(dialog).toContainText('2 changed');
  await dialog.getByRole('button', { name: 'Undo', exact: true }).dblclick();
  await expect(con.pane).toContainText('Undone by admin');
  await expect(page.getByText(/^Undone.*2 changed/)).toBeVisible();
  expect(await amounts()).toEqual([5, 9]);
});

test('a prediction of the present code stays, whether that was saved after it or edited outside before it', async ({
  page,
  openWindow,
}) => {
  const con = await openTool(page, openWindow, 'acme_fresh', DONE);
  await page.getByRole('tab', { name: 'Module' }).click();
  await expect(page.locator('.view-lines')).toContainText('Fine');
  await writeCommand('acme_fresh', `${DONE} // theirs`);
  await con.rehearse();
  await page.locator('.view-lines').getByText('theirs').click();
  await expect(con.answer).toContainText('would change nothing');

  await page.keyboard.type('mine');
  await expect(con.answer).toContainText('Out of date');
  await con.rehearse();
  await page.getByRole('button', { name: 'Save module' }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await expect(con.answer).toContainText('would change nothing');
});

test('a tally of saved calls is marked as old when the code or the data changes @full', async ({
  page,
  openWindow,
}) => {
  const con = await openTool(page, openWindow, 'acme_tally', DONE);
  const folder = await scratchFolder('calls');
  await writeFile(join(folder, 'go.call.json'), '{"unit": "ACME_TALLY", "command": "CmdGo"}');
  await con.tab('Saved calls');
  await con.button('Folder…').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await con.button('Rehearse all').click();
  await expect(con.pane).toContainText('1 passed');
  await writeCommand('acme_tally', 'return 1 +;');
  await expect(con.pane.getByRole('img', { name: 'Out of date' })).toBeVisible();
  await expect(con.pane).not.toContainText('passed');

  await con.button('Rehearse all').click();
  await expect(con.pane).toContainText('1 failed');
  await shop.run('acme_restock', 'CmdGo', {});
  await expect(con.pane.getByRole('img', { name: 'Out of date' })).toBeVisible();
  await con.button('Rehearse all').click();
  await con.button('acme_tally.php:4').click();
  await expect(page.locator('.active-line-number')).toHaveText('4');
});

test('Recent names the files and secrets that it did not keep', async ({ page, openWindow }) => {
  const con = await openTool(page, openWindow, 'acme_recent', DONE, { note: 'str', feed: 'str', rows: 'jsonl' });
  await con.field('note').fill('plain');
  await con.field('feed').fill('https://shop.example/?api_key=hunter2');
  await dropFile(page, con.field('rows'), 'a.jsonl', Buffer.from('{"newpass": "hunter2"}\n'.repeat(300)));
  await expect(con.fieldRow('rows')).toContainText('a.jsonl');
  await con.rehearse();
  await con.button('Save this call').click();
  await expect(page.getByRole('dialog')).toContainText('api_key=•••');
  await expect(page.getByRole('dialog')).not.toContainText('hunter2');
  await page.keyboard.press('Escape');
  expect(await keptOnDisk()).not.toContain('hunter2');
  await dropFile(page, con.fieldRow('rows'), 'b.jsonl', Buffer.from('{"id": 2}'));
  await expect(con.fieldRow('rows')).toContainText('b.jsonl');

  await openWindow(shop);
  await con.tab('Recent');
  await con.pane.getByRole('button', { name: /CmdGo/ }).click();
  await expect(page.getByText('give them again: feed, rows')).toBeVisible();
  await expect(con.field('note')).toHaveValue('plain');
  await expect(con.field('rows')).toHaveValue('');
});

test('an attachment without its elem_id is held back, and one that Recent replaced comes back', async ({
  page,
  openWindow,
}) => {
  await page.setViewportSize(SMALLEST);
  const con = await openTool(page, openWindow, 'acme_photo', DONE, { files: 'files' });
  await con.rehearse();
  for (const name of ['a.gif', 'b.gif'])
    await dropFile(page, con.button('Drop files here, or choose them'), name, Buffer.from('GIF'));
  await expect(con.field('elem_id')).toHaveCount(2);
  await con.button('Rehearse').click();
  await expect(con.pane.getByText('Give the elem_id of a.gif')).toBeInViewport({ ratio: 0.9 });

  for (const field of await con.field('elem_id').all()) await field.fill('1');
  await con.tab('Recent');
  await con.pane.getByRole('button', { name: /CmdGo/ }).click();
  await expect(page.getByText('Taken out of the form: a.gif, b.gif')).toBeVisible();
  await page.getByRole('button', { name: 'Bring mine back' }).click();
  await con.button('Run…').click();
  await expect(page.getByRole('dialog')).toContainText(/a\.gif\s+b\.gif/);
});

test('the grid keeps its filter across tabs, and shows rows in the smallest window', async ({ page, openWindow }) => {
  await page.setViewportSize(SMALLEST);
  const con = await openTool(page, openWindow, 'acme_grid', LIST, { note: 'str' });
  await con.rehearse();
  await con.pane.getByRole('searchbox').fill('9');
  await con.answer.getByRole('tab', { name: 'SQL' }).click();
  await con.tab('Rows');
  await expect(con.answer).toContainText('1 of 5');

  await switchLanguage(page, 'ru');
  await page.getByRole('button', { name: 'Репетиция', exact: true }).click();
  await expect(page.getByRole('textbox', { name: 'note', exact: true }).last()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('grid', { name: 'stock' }).getByRole('row').nth(4)).toBeInViewport({ ratio: 0.9 });
  await switchLanguage(page, 'en');
  await smallScreenshot(page, 'console-rows');
});

test('a run that cannot be checked says so, and a long answer leaves Undo in sight @full', async ({
  page,
  openWindow,
}) => {
  await page.setViewportSize(SMALLEST);
  const body = `MELBIS()->SqlQuery(__LINE__, 'UPDATE {DBNICK}_bin SET how = how + 1 WHERE id = 3');
    MELBIS()->SqlQuery(__LINE__, 'SAVEPOINT a'); return ['result' => true, 'message' => str_repeat('Long text. ', 50)];`;
  const con = await openTool(page, openWindow, 'acme_small', body);
  await con.button('Run…').click();
  await expect(page.getByRole('dialog')).toContainText('kept without being checked');
  await screenshots(page, 'console-run-unchecked');
  await con.confirmRun();
  await expect(con.button('Undo…')).toBeInViewport({ ratio: 0.9 });
});

test('a syntax error and a die lead to their lines, also from the enlarged answer', async ({ page, openWindow }) => {
  const con = await openTool(page, openWindow, 'acme_syntax', 'return 1 +;');
  await con.rehearse();
  await con.button('acme_syntax.php:4').click();
  await expect(page.locator('.active-line-number')).toHaveText('4');

  await writeCommand('acme_syntax', "\n\ndie('here');");
  await con.rehearse();
  await con.button('Enlarge the answer').click();
  await page.getByRole('dialog').getByRole('button', { name: 'acme_syntax.php:6' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.locator('.active-line-number')).toHaveText('6');
});

test("a colleague's edit is announced, and undo does not cross it", async ({ page, openWindow }) => {
  await openTool(page, openWindow, 'acme_shared', DONE);
  await page.getByRole('tab', { name: 'Module' }).click();
  const code = page.locator('.view-lines');
  await code.getByText('Fine').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' // mine');
  await page.getByRole('button', { name: 'Save module' }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await expect(page.getByRole('textbox', { name: /acme_shared/ })).toBeFocused();

  await writeCommand('acme_shared', `${DONE} // mine\n// theirs`);
  await expect(page.getByText('changed on disk and was reloaded')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.type(' ');
  await expect(page.getByRole('button', { name: 'Save module' })).toBeEnabled();
  await expect(code).toContainText('// theirs');
});

test('a double click applies a quick fix once', async ({ page, openWindow }) => {
  await openTool(page, openWindow, 'acme_fix', `$p['price']; ${DONE}`, { prices: 'str' });
  await page.getByRole('tab', { name: 'Module' }).click();
  const problems = page.getByRole('list', { name: 'Problems of this file' });
  await problems.getByRole('button', { name: /^[^.]*prices$/ }).dblclick({ delay: 20 });
  await expect(problems).toBeHidden();
  await expect(page.locator('.view-lines')).toContainText("$p['prices'];");
});

test('the second call is offered only for what the form holds, whatever apply another field has', async ({
  page,
  openWindow,
}) => {
  const body = "return ['result' => $p['apply'] ?? false, 'message' => 'Sure?'];";
  const con = await openTool(page, openWindow, 'acme_apply', body, { rule: 'json', apply: 'bool' });
  await con.field('rule').fill('{"apply": true}');
  await con.rehearse();
  await con.answered(() => con.button('Rehearse with apply').click());
  await expect(con.answer).toContainText('Done');

  await con.run();
  await expect(con.button('Run with apply…')).toBeVisible();
  await con.field('rule').fill('{"id": 2}');
  await expect(con.button('Run with apply…')).toBeHidden();
});

test('typed rows that are brought back replace the rows of the reopened call', async ({ page, openWindow }) => {
  const con = await openTool(page, openWindow, 'acme_back', DONE, { rows: 'jsonl' });
  await dropFile(page, con.field('rows'), 'a.jsonl', Buffer.from('{"id": 1}\n'.repeat(3000)));
  await expect(con.fieldRow('rows')).toContainText('a.jsonl');
  await con.rehearse();
  await con.button('Do not send').click();
  await con.field('rows').fill('{"id": 2}');
  await con.tab('Recent');
  await con.pane.getByRole('button', { name: /CmdGo/ }).first().click();
  await expect(con.fieldRow('rows')).toContainText('3,000 rows');
  await page.getByRole('button', { name: 'Bring mine back' }).click();
  await expect(con.field('rows')).toHaveValue('{"id": 2}');
});

test('a right that a module starts to ask for is shown without a reload', async ({ page, openWindow }) => {
  await openTool(page, openWindow, 'acme_needs', `MELBIS()->SysOperRight($u, 'GET_BRAND'); ${DONE}`);
  await page.getByRole('option', { name: 'CmdGo' }).click();
  const grants = page.getByRole('group', { name: 'Who may call it' });
  await expect(grants).toContainText('View brands');
  await writeCommand('acme_needs', `MELBIS()->SysOperRight($u, 'PUT_CURRENCY'); ${DONE}`);
  await expect(grants).toContainText('Change currencies');
});

test('a choice about changed code does not carry over to the changed manifest', async ({ page, openWindow }) => {
  await shop.writeUnit('acme_both.json', '{}');
  await openTool(page, openWindow, 'acme_both', DONE);
  await page.getByRole('tab', { name: 'Module' }).click();
  await page.locator('.view-lines').getByText('Fine').click();
  await page.keyboard.type('mine');
  await page.getByRole('button', { name: 'Manifest' }).click();
  await page.getByRole('textbox', { name: 'Description' }).fill('mine');
  await writeCommand('acme_both', `${DONE} // theirs`);
  await shop.writeUnit('acme_both.json', '{"theirs": 1}');
  await expect(page.getByText('acme_both.php changed on disk')).toBeVisible();
  await page.getByRole('button', { name: 'Compare and choose' }).click();
  await page.getByRole('button', { name: 'Discard mine' }).click();
  await expect(page.getByText('acme_both.json changed on disk').first()).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('textbox', { name: 'Description' })).toHaveValue('mine');
});
