import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const FILE = 'claude_desktop_config.json';

/** The file that Claude Desktop reads on this computer. */
export async function claudeDesktopFile(platform = process.platform, env = process.env): Promise<string> {
  const home = homedir();
  if (platform === 'darwin') return join(home, 'Library/Application Support/Claude', FILE);
  if (platform !== 'win32') return join(env.XDG_CONFIG_HOME || join(home, '.config'), 'Claude', FILE);
  // Windows gives the Store's build a private copy of AppData, and that build reads only its own.
  const packages = join(env.LOCALAPPDATA || join(home, 'AppData/Local'), 'Packages');
  const ofStore = (await readdir(packages).catch(() => []))
    .filter((name) => /^Claude_/i.test(name))
    .map((name) => join(packages, name, 'LocalCache/Roaming/Claude'))
    .find(existsSync);
  return join(ofStore ?? join(env.APPDATA || join(home, 'AppData/Roaming'), 'Claude'), FILE);
}
