import { pickBy } from 'es-toolkit';
import type { Launcher } from '../../shared/api/host.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { shippedPath } from './paths.ts';

/** MCP clients start a server with a bare environment. Without these it would miss the store's settings or its database. */
const PASSED_VARIABLES = ['TOOLROOM_HOME', 'XDG_DATA_HOME', 'TOOLROOM_MYSQLD', 'NODE_EXTRA_CA_CERTS'];

/** macOS runs an app from its disk image, or a downloaded one from a hidden copy, under a path that soon is gone. */
const TEMPORARY_PATH = /^\/Volumes\/Toolroom[^/]*\/[^/]+\.app\/|\/AppTranslocation\//;

/** How another program starts this very installation's CLI: with its Node, or with the app's binary acting as Node. */
export function cliLauncher(command = process.execPath): Launcher {
  if (TEMPORARY_PATH.test(command)) {
    throw new Refusal('failed', {
      en: 'Toolroom is running from a temporary place, where an agent would not find it later. Drag Toolroom to Applications, and open it from there.',
      ru: 'Toolroom запущен из временного места, где агент его потом не найдёт. Перетащите Toolroom в «Программы» и откройте оттуда.',
      uk: 'Toolroom запущено з тимчасового місця, де агент його потім не знайде. Перетягніть Toolroom до «Програм» і відкрийте звідти.',
    });
  }
  const env = pickBy(
    process.env,
    (value, name) => Boolean(value) && PASSED_VARIABLES.includes(String(name)),
  ) as Launcher['env'];
  return {
    command,
    args: [shippedPath('dist/cli.js')],
    env: { ...env, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}
