import type { Page } from '@playwright/test';
import { addSampleRows, dumpRegistry, saveEdit } from '../electron/testing/sampleRegistry.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { expect, expectAccessible, goTo, screenshots, test } from './fixtures.ts';

test.use({ storeOptions: { engine: 'MyISAM' } });

const node = (page: Page, name: string) => page.getByRole('treeitem').filter({ hasText: name });
const command = (page: Page, name: string) =>
  page.getByRole('listbox', { name: 'Commands' }).getByRole('option').filter({ hasText: name });
const handle = (page: Page, name: string) => page.getByRole('button', { name: `Select or drag ${name}`, exact: true });
const field = (page: Page, name: string) => page.getByRole('row').filter({ has: handle(page, name) });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const dialog = (page: Page) => page.getByRole('dialog');

async function save(page: Page) {
  await button(page, 'Save').click();
  await expect(dialog(page)).toBeHidden();
}

/** The saved registry as one line for each node, in tree order. */
async function outline(store: TestStore) {
  const { nodes, commands, fields } = await store.owner.call('registry.get', {});
  const fieldsOf = (id: number) => fields.filter(({ commandId }) => commandId === id).map(({ name }) => name);
  return nodes.map(({ id, name, parentId }) =>
    [
      `${nodes.find((parent) => parent.id === parentId)?.name ?? ''}/${name}`,
      ...commands.filter(({ toolId }) => toolId === id).map((one) => `${one.name}(${fieldsOf(one.id)})`),
    ].join(' '),
  );
}

test('a new tool is checked while typed, survives a restart with its undo, and is saved and reverted @full', async ({
  page,
  store,
  openWindow,
}) => {
  await openWindow(store);
  await screenshots(page, 'tools-empty');
  await button(page, 'Add a tool').click();
  await expect(page.getByLabel('Tool name')).toBeFocused();
  await page.keyboard.type('Gift cards');
  await expect(page.getByLabel('Module file')).toHaveValue('shop_agent_gift_cards.php');
  await page.getByLabel('Tool description').fill('Sells <b>gift</b> cards. Never refunds them.');
  await expect(page.getByRole('region', { name: 'What the agent reads' })).toContainText(
    '≈ 6 tokensSells <b>gift</b> cards.On opening',
  );

  await button(page, 'New command').click();
  await page.getByLabel('Command name').fill('Cmd Sell');
  await button(page, 'New field').click();
  await page.keyboard.type('amount');
  await field(page, 'amount').getByLabel('Type').selectOption('int');
  await expect(field(page, 'amount').getByLabel('Default')).toHaveAttribute('placeholder', 'no default');
  await field(page, 'amount').getByLabel('Default').fill('ten');
  await expect(field(page, 'amount')).toContainText('The default does not fit the type int');
  await screenshots(page, 'tools-problems');
  await field(page, 'amount').getByLabel('Default').fill('10');
  await page.keyboard.press('Control+s');
  await expect(dialog(page)).toContainText('A command is named as its PHP function');
  await expect(button(page, 'Save')).toBeDisabled();
  await button(page, 'Show').click();
  await expect(page.getByLabel('Command name')).toBeFocused();
  await page.keyboard.type('CmdSell');

  await openWindow(store);
  await expect(page.getByLabel('Command name')).toHaveValue('CmdSell');
  await page.keyboard.press('Control+z');
  await expect(page.getByLabel('Command name')).toHaveValue('Cmd Sell');
  await page.getByLabel('Command name').press('Control+Shift+z');
  await expect(page.getByText('2 unsaved changes')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Review and save').click();
  await save(page);
  expect(await outline(store)).toEqual(['/Gift cards CmdSell(amount)']);
  await expect(field(page, 'amount').getByLabel('Default')).toHaveValue('10');

  await goTo(page, 'History');
  await expect(page.getByRole('option')).toContainText(/New tool Gift cards, and 1 more change.*Owner \(admin\)/);
  await button(page, 'Revert…').click();
  await expect(dialog(page)).toContainText('Deleted the tool Gift cards');
  await button(page, 'Revert').click();
  await expect(page.getByRole('option').last()).toContainText('Reverted');
  expect(await outline(store)).toEqual([]);
  await screenshots(page, 'history');
  await expectAccessible(page);
});

test('rows are moved, copied and deleted by mouse and by keyboard @full', async ({ page, store, openWindow }) => {
  await saveEdit(store, addSampleRows);
  await openWindow(store);

  await node(page, 'Bins').click();
  await page.keyboard.press('Delete');
  await expect(node(page, 'Bins').getByRole('img', { name: 'to be deleted' })).toBeVisible();
  await node(page, 'Bins').click({ button: 'right' });
  await screenshots(page, 'tools-menu');
  await page.getByRole('menuitem', { name: 'Restore' }).click();

  await node(page, 'Orders').dragTo(node(page, 'Stock'));
  await expect(node(page, 'Orders')).toHaveAttribute('aria-level', '2');
  await node(page, 'Orders').click();
  await page.keyboard.press('Alt+ArrowUp');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Alt+m');
  await page.keyboard.type('top');
  await page.keyboard.press('Enter');
  await expect(node(page, 'Shelves')).toHaveAttribute('aria-level', '1');

  await node(page, 'Bins').click();
  await command(page, 'CmdList').dragTo(node(page, 'Stock'));
  await expect(command(page, 'CmdList').getByRole('img')).toHaveCount(0);
  await command(page, 'CmdList').dragTo(node(page, 'Shelves'));
  await expect(node(page, 'Shelves')).toHaveAttribute('aria-selected', 'true');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('bins size');
  await screenshots(page, 'palette');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(field(page, 'size').getByLabel('Name', { exact: true })).toBeFocused();
  await handle(page, 'size').dragTo(field(page, 'name'), { targetPosition: { x: 60, y: 4 } });
  await handle(page, 'size').click();
  for (const key of ['Shift+ArrowDown', 'Control+c']) await page.keyboard.press(key);
  await node(page, 'Orders').click();
  await command(page, 'CmdList').click();
  await page.keyboard.press('Control+v');
  await handle(page, 'since').click();
  for (const key of ['Delete', 'End', 'Control+d', 'Alt+ArrowUp', 'Alt+ArrowUp']) await page.keyboard.press(key);
  await expect(field(page, 'since').getByRole('img', { name: 'to be deleted' })).toBeVisible();
  await expect(field(page, 'name_2').getByRole('img', { name: 'new' })).toBeVisible();

  // The save is written, but its answer never arrives.
  await page.route('**/registry.save', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('cmdadd');
  await expect(page.getByRole('treeitem')).toHaveText([/Stock/, /Bins/]);
  await button(page, 'Review and save').click();
  await save(page);

  await expect(page.getByText('unsaved change')).toBeHidden();
  expect(await outline(store)).toEqual([
    '/Stock',
    'Stock/Bins CmdAdd(size,name)',
    'Stock/Orders CmdList(name_2,size,name)',
    '/Shelves CmdList()',
  ]);
});

test('the review shows impact, conflicts and locks, and the draft outlasts them @full', async ({
  page,
  store,
  openWindow,
}) => {
  const { CmdAdd, CmdDrop } = await store.addTool('shop_agent_bins', {
    name: 'Bins',
    commands: { CmdAdd: { size: 'int' }, CmdDrop: {} },
    php: "function CmdAdd($user, $param) { return ['result' => true, 'message' => 'Added']; }",
  });
  const userId = await store.addUser('dana', ['AGENT_TOOL_RUN', 'GET_AGENT_OPTION']);
  for (const id of [CmdAdd, CmdDrop])
    await store.insert('agent_tool_right', { command_id: id as number, user_id: userId });
  await store.run('SHOP_AGENT_BINS', 'CmdAdd', {}, { userId });
  await store.app.journal.flush();
  await openWindow(store);
  await node(page, 'Bins').click();
  await page.getByLabel('Tool description').fill('The bins, as I see them.');
  await command(page, 'CmdDrop').click();
  await page.keyboard.press('Delete');
  await command(page, 'CmdAdd').click();
  await field(page, 'size').getByLabel('Required').check();

  await saveEdit(store, ({ nodes, fields }) => {
    Object.assign(nodes[0] ?? {}, { descr: 'The bins, as they see them.' });
    Object.assign(fields[0] ?? {}, { descr: 'In litres' });
  });
  await store.rows(`INSERT INTO ms_oper_block VALUES ('agent_tool', 2, ${userId}, '2026-01-05 09:00:00', 1)`);
  await button(page, 'Review and save').click();
  await expect(dialog(page)).toContainText('dana has held the tables since 2026-01-05 09:00:00');
  await expect(dialog(page)).toContainText('Owner, Sample dana will lose 1 commandBins: CmdDrop');
  await expect(dialog(page)).toContainText(/needs \[size\].*1 recent call, by dana/);
  const conflict = page.getByRole('group', { name: 'Bins: Description' });
  await expect(conflict).toContainText(/as I see them.*as they see them/);
  await screenshots(page, 'review-conflict');
  await expectAccessible(page);
  await button(page, 'Use mine').click();
  await expect(button(page, 'Save')).toBeDisabled();
  await store.rows('DELETE FROM ms_oper_block');
  await expect(button(page, 'Save')).toBeEnabled();
  await screenshots(page, 'review');
  await save(page);

  const saved = await dumpRegistry(store);
  expect(saved).toMatchObject([
    [{ descr: 'The bins, as I see them.' }],
    [{ name: 'CmdAdd' }],
    [{ descr: 'In litres', value_req: 1 }],
    [{ command_id: CmdAdd }],
  ]);

  await store.insert('agent_tool_command', { tool_id: 99, name: 'Cmd Lost' });
  await openWindow(store, { login: 'dana' });
  await page.getByText('Read-only').hover();
  await expect(page.getByRole('tooltip')).toContainText('that takes the right to change tools');
  await node(page, 'Left behind').click();
  await command(page, 'Cmd Lost').click();
  await page.keyboard.press('Delete');
  await expect(page.getByLabel('Command name')).not.toBeEditable();
  await expect(page.getByText('unsaved change')).toBeHidden();
  await screenshots(page, 'tools-read-only');
});
