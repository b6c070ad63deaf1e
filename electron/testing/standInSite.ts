import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const hasNativePhp =
  spawnSync('php', ['-r', 'exit(extension_loaded("apcu") && extension_loaded("mysqli") ? 0 : 1);']).status === 0;

/** Serves a store's folder as a caching storefront, on native PHP. */
export async function startStandInSite(folder: string) {
  const script = fileURLToPath(new URL('standInSite.php', import.meta.url));
  const child = spawn('php', ['-d', 'apc.enable_cli=1', '-S', '127.0.0.1:0', script], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [greeting] = await once(createInterface(child.stderr), 'line');
  const url = `${/http:[^)]+/.exec(greeting)?.[0]}/`;
  return {
    url,
    page: async (query = '') => (await fetch(url + query)).text(),
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
  };
}
