import type { Locator, Page } from '@playwright/test';
import { expect } from './fixtures.ts';

/** The console of an open window, as a person works it. */
export function consoleOf(page: Page) {
  const pane = page.getByRole('region', { name: 'Console' });
  const button = (name: string) => pane.getByRole('button', { name, exact: true });
  const tab = (name: string) => pane.getByRole('tab', { name, exact: true }).click();
  const pick = async (list: string, option: string) => {
    await pane.getByRole('combobox', { name: list }).click();
    await page.getByRole('option', { name: new RegExp(`^${option}\\b`) }).click();
    await expect(page.getByRole('listbox', { name: list })).toBeHidden();
  };
  /** Does what sends a call, and waits until its answer is on show. */
  const answered = async (send: () => Promise<unknown>) => {
    const response = page.waitForResponse(/tools\.run$/);
    await send();
    await response;
    await expect(button('Rehearse')).toBeVisible();
  };
  const confirmRun = async () => {
    await expect(page.getByRole('dialog').getByRole('status')).not.toContainText('Finding out');
    await answered(() => page.getByRole('dialog').getByRole('button', { name: 'Run', exact: true }).click());
  };
  return {
    pane,
    button,
    tab,
    answered,
    confirmRun,
    answer: pane.getByRole('region', { name: 'Answer' }),
    agentText: pane.getByRole('region', { name: 'What the agent reads' }),
    field: (name: string) => pane.getByRole('textbox', { name, exact: true }),
    fieldRow: (name: string) => pane.getByRole('group', { name: `Field ${name}`, exact: true }),
    chooseCommand: (name: string) => pick('Command to call', name),
    callAs: (login: string) => pick('Call as', login),
    rehearse: () => answered(() => button('Rehearse').click()),
    async run() {
      await button('Run…').click();
      await confirmRun();
    },
  };
}

export const chooseTool = (page: Page, name: string) =>
  page.getByRole('treeitem', { name: new RegExp(`^${name}`) }).click();

export async function dropFile(page: Page, target: Locator, name: string, bytes: Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...bytes]] as const,
  );
  await target.dispatchEvent('drop', { dataTransfer });
}
