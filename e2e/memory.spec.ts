import type { Page } from '@playwright/test';
import { startDemoStore } from '../electron/testing/demoStore.ts';
import { agentOf } from '../electron/testing/writes.ts';
import { expect, expectAccessible, goTo, screenshots, smallScreenshot, test } from './fixtures.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const option = (page: Page, name: string) => page.getByRole('option').filter({ hasText: name });

async function save(page: Page) {
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('a note is written, copied to a group, hidden from a person and saved', async ({ page, store, openWindow }) => {
  await store.insert('user_group', { name: 'Packers' });
  await openWindow(store);
  await goTo(page, 'Memory');
  await button(page, 'New note').click();
  await page.getByLabel('Name', { exact: true }).fill('Cost');
  await page.getByRole('textbox', { name: 'Text' }).click();
  await page.keyboard.type('Never ');
  await page.keyboard.press('Control+b');
  await page.keyboard.type('below');
  await button(page, 'List').click();
  await expect(button(page, 'List')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'List').click();
  await option(page, 'Cost').click();
  await page.keyboard.press('Control+d');
  await page.getByRole('dialog').getByRole('combobox').fill('Administrators');
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 unsaved changes')).toBeVisible();
  await page.getByRole('combobox', { name: 'Hide from a group or person' }).fill('Owner');
  await page.keyboard.press('Enter');
  await option(page, 'Packers').click();
  await button(page, 'New note').click();
  await button(page, 'Review and save').click();
  await expect(page.getByRole('dialog')).toContainText('Agents in the group Packers get only critical notes');
  await button(page, 'Give the rights').click();
  await expect(page.getByRole('dialog')).not.toContainText('only critical notes');
  await button(page, 'Leave out: New note New note').click();
  await button(page, 'Cancel').click();
  await option(page, 'Administrators').click();
  await save(page);

  const body = '<p>Never <b>below</b></p>';
  expect(await store.rows('SELECT name, group_id, body, for_skip FROM ms_agent_memory ORDER BY id')).toEqual([
    { name: 'Cost', group_id: null, body, for_skip: '' },
    { name: 'Cost', group_id: 1, body, for_skip: 'admin' },
  ]);
  await expect(page.getByRole('textbox', { name: 'Text' })).toHaveText('Never below');
  await screenshots(page, 'memory');
  await expectAccessible(page);
});

test('notes are put in order, and one is dragged to a group', async ({ page, store, openWindow }) => {
  for (const [pos, name] of ['First', 'Second', 'Third'].entries())
    await store.insert('agent_memory', { name, body: name, pos: pos + 1 });
  await openWindow(store);
  await goTo(page, 'Memory');
  await option(page, 'Second').click();
  await page.keyboard.press('Alt+ArrowUp');
  await option(page, 'Third').dragTo(page.getByText('Administrators', { exact: true }));
  await save(page);

  expect(await store.rows('SELECT name, group_id FROM ms_agent_memory ORDER BY group_id, pos')).toEqual([
    { name: 'Second', group_id: null },
    { name: 'First', group_id: null },
    { name: 'Third', group_id: 1 },
  ]);
});

test("an agent's note is found and marked, and nothing in it runs or loads", async ({ page, store, openWindow }) => {
  const body =
    '<p onclick="document.title=1">Bait</p><img src="/bait" onerror="document.title=1"><script>document.title=1</script>';
  await store.owner.call('memory.save', {
    name: 'Sample bad note',
    kind_key: 'kCritical',
    info: 'What it is about',
    body,
  });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await openWindow(store);
  await goTo(page, 'Memory');
  await page.getByRole('searchbox').fill('bait');
  await expect(page.getByText(/Saved by the agent of Owner/)).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Text' })).toHaveValue(body);

  await page.getByRole('tab', { name: 'Text' }).click();
  await page.getByText('Bait', { exact: true }).click();

  await expect(page.getByText('Some of this note cannot be shown')).toBeVisible();
  expect([await page.title(), ...requests].filter((text) => text === '1' || text.includes('bait'))).toEqual([]);
  await option(page, 'Owner').first().click();
  await smallScreenshot(page, 'memory');
});

test("an agent's edit of a note is undone from the note", async ({ page, store, openWindow }) => {
  const agent = agentOf(store);
  const { value } = await agent.call('memory.save', { name: 'Discounts', body: 'Never below cost' });
  await agent.call('memory.save', { id: value.id, body: 'Any price will do' });
  await openWindow(store);
  await goTo(page, 'Memory');
  await page.getByRole('button', { name: 'Saved by agents' }).click();
  const text = page.getByRole('textbox', { name: 'Text' });
  await expect(text).toHaveText('Any price will do');

  await button(page, 'Undo…').click();
  await expect(page.getByRole('dialog')).toContainText('Never below cost');
  await screenshots(page, 'note-undo');
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();

  await expect(text).toHaveText('Never below cost');
  expect(await store.rows('SELECT body FROM ms_agent_memory')).toEqual([{ body: 'Never below cost' }]);
  await screenshots(page, 'note-undone');
});

test('the review leads to a faulty note that a search hides, and a deleted note is restored', async ({
  page,
  store,
  openWindow,
}) => {
  for (const [pos, name] of ['Prices', 'Stock'].entries())
    await store.insert('agent_memory', { name, body: name, pos });
  await openWindow(store);
  await goTo(page, 'Memory');
  const name = page.getByLabel('Name', { exact: true });
  await name.fill('');
  await page.getByRole('searchbox').fill('stock');
  await expect(name).toHaveValue('Stock');
  await button(page, 'Review and save').click();
  await button(page, 'Show').click();
  await expect(name).toHaveValue('');
  await expect(name).toBeFocused();

  await option(page, 'Stock').click();
  await page.keyboard.press('Control+Backspace');
  await expect(page.getByText('2 unsaved changes')).toBeVisible();
  await screenshots(page, 'note-deleted');
  await smallScreenshot(page, 'note-deleted');
  await button(page, 'Restore').click();
  await expect(page.getByText('1 unsaved change')).toBeVisible();
});

test("a section's records are compared, and deleting it keeps its topics @full", async ({
  page,
  store,
  openWindow,
}) => {
  const repo = await store.insert('agent_repo', { name: 'Market research' });
  await store.owner.call('repo.write', { action: 'topic_create', repo, name: 'Lamps', descr: 'Prices of lamps' });
  for (const body of ['Old', 'New'])
    await store.owner.call('repo.write', {
      action: 'store_write',
      topic: 1,
      author: 'Sample',
      comment: `${body} look`,
      body: `${body} price`,
    });
  await openWindow(store);
  await goTo(page, 'Repository');
  await expect(page.getByText('New price')).toBeVisible();
  await smallScreenshot(page, 'repository');
  await page.getByRole('combobox', { name: 'Compare with' }).click();
  await page.locator('.MuiMenu-list').getByText('Old look').click();
  await expect(page.getByText('Old price').first()).toBeVisible();
  await screenshots(page, 'repository');
  await store.owner.call('repo.write', {
    action: 'store_write',
    topic: 1,
    author: 'Sample',
    comment: 'Later look',
    body: 'Later',
  });
  await expect(page.getByRole('option', { name: /#3 .*Later look/ })).toBeVisible();
  await expect(page.getByRole('option', { name: /New look/ })).toHaveAttribute('aria-selected', 'true');

  await page.getByRole('treeitem').click();
  await page.keyboard.press('Delete');
  await expect(page.getByText('Its 1 topic is kept')).toBeVisible();
  await button(page, 'New section').click();
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await save(page);

  await screenshots(page, 'section');
  await expect(page.getByRole('combobox', { name: 'Kind' })).toHaveAccessibleDescription(/It hides nothing/);
  await store.insert('agent_repo_right', { repo_id: repo + 1, group_id: 1, topic_list: 1 });
  await expect(page.getByText('List topics')).toBeVisible();
  await page.getByRole('button', { name: 'New section inside' }).click();
  await expect(page.getByRole('treeitem', { level: 2, selected: true })).toBeVisible();
  await expect(page.getByText('List topics')).toBeVisible();
  await page.getByRole('treeitem', { name: 'From deleted sections' }).click();
  await expect(option(page, 'Lamps')).toBeVisible();
});

test("View as lists the notes that a person's agent gets, and no others", async ({ page, openWindow }) => {
  await using demo = await startDemoStore();
  await openWindow(demo);
  await page.getByRole('button', { name: /^View as/ }).click();
  await page.getByRole('dialog').getByRole('combobox').fill('trainee');
  await option(page, 'trainee').first().click();
  await page.getByRole('tab', { name: 'Notes' }).click();

  const notes = page.getByRole('listbox', { name: 'Notes' }).getByRole('option');
  await expect(notes).toHaveText([/Never discount/, /How we write/, /Trainees.*Rehearse first.*Critical/]);
  await expect(page.getByText(/In tokens: ≈ [1-9]/)).toBeVisible();
  await screenshots(page, 'view-as-notes');
});
