import { execFileSync } from 'node:child_process';
import { _electron, expect, test } from '@playwright/test';
import { scratchFolder } from '../electron/testing/testStore.ts';
import { findElectron, hasDisplay } from '../scripts/electronBinary.ts';

const executablePath = findElectron();

test.skip(
  !(executablePath && hasDisplay()) && !process.env.TOOLROOM_NEEDS_ELECTRON,
  'It needs a display and Electron\'s binary, which "npx install-electron" downloads.',
);

test('Electron opens the demo, runs PHP and starts the CLI without Node', async () => {
  const env = { ...process.env, TOOLROOM_HOME: await scratchFolder('home') };
  const app = await _electron.launch({ executablePath, args: ['.', '--lang=en-US'], env });
  try {
    const page = await app.firstWindow();
    await page.getByRole('button', { name: 'Open the demo store' }).click();
    await expect(page.getByRole('treeitem', { name: 'Currencies' })).toBeVisible({ timeout: 90_000 });
    expect(await page.evaluate(() => 'require' in window || 'process' in window)).toBe(false);

    const { outcome, launcher } = await page.evaluate(async () => {
      const ask = async (method, input) => (await toolroom.send(method, method, input, () => {})).value;
      const { id } = (await ask('host.state', {})).opened;
      return {
        outcome: await ask(`${id}/tools.run`, { unit: 'MELBIS_AGENT_CURRENCY', command: 'CmdList' }),
        launcher: await ask(`${id}/host.launcher`, {}),
      };
    });
    expect(outcome).toMatchObject({ verdict: 'done' });
    const list = execFileSync(launcher.command, [...launcher.args, 'list', '--store', launcher.place], {
      env: { ...env, ...launcher.env },
    });
    expect(String(list)).toContain('MELBIS_AGENT_CURRENCY');
  } finally {
    await app.close();
  }
});
