import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/testStore.ts';
import { claudeDesktopFile } from './claudeDesktopFile.ts';

test("on Windows, the Store build's own folder wins where it exists", async () => {
  const env = { APPDATA: await scratchFolder(), LOCALAPPDATA: await scratchFolder() };
  const usual = join(env.APPDATA, 'Claude/claude_desktop_config.json');
  expect(await claudeDesktopFile('win32', env)).toBe(usual);
  await mkdir(join(env.LOCALAPPDATA, 'Packages/Claude_left'), { recursive: true });
  expect(await claudeDesktopFile('win32', env)).toBe(usual);

  const own = join(env.LOCALAPPDATA, 'Packages/Claude_sample/LocalCache/Roaming/Claude');
  await mkdir(own, { recursive: true });
  expect(await claudeDesktopFile('win32', env)).toBe(join(own, 'claude_desktop_config.json'));
});
