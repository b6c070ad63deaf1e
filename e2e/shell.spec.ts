import { expect, expectAccessible, goTo, screenshots, test } from './fixtures.ts';

test('the window returns to the screen that it was left on', async ({ page, store, openWindow }) => {
  await openWindow(store);
  await screenshots(page, 'frame');
  await expectAccessible(page);
  await goTo(page, 'Backup');
  await openWindow(store);
  await expect(page.getByRole('button', { name: 'Backup' })).toHaveAttribute('aria-current', 'page');
  await page.keyboard.press('Control+,');
  await expect(page.getByLabel('After-write command')).toBeVisible();
  await screenshots(page, 'settings');
});
