import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { type StoreSettings, storeSettings } from '../../../shared/store/settings.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { writeWhole } from '../../base/writeWhole.ts';
import { errorCode } from '../database/databaseErrors.ts';
import { say } from './wordings.ts';

const FILE = 'settings.json';

async function readSaved(workFolder: string): Promise<object> {
  const file = join(workFolder, FILE);
  try {
    return JSON.parse(decodeText(await readFile(file), file));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return {};
    throw new Refusal('invalid', say.badSettingsFile(file, messageOf(error)));
  }
}

function parseSettings(values: object): StoreSettings {
  const parsed = storeSettings.safeParse(values);
  if (parsed.success) return parsed.data;
  throw new Refusal('invalid', say.badSetting(z.prettifyError(parsed.error)));
}

/** The saved settings, overridden by the environment, which is how a server in a container gets them. */
export async function readSettings(workFolder: string): Promise<StoreSettings> {
  const { TOOLROOM_AFTER_WRITE, TOOLROOM_LIVE_FOLDER, TOOLROOM_TIME_LIMIT, TOOLROOM_MEMORY_LIMIT } = process.env;
  return parseSettings({
    ...(await readSaved(workFolder)),
    ...(TOOLROOM_AFTER_WRITE !== undefined && { afterWrite: TOOLROOM_AFTER_WRITE }),
    ...(TOOLROOM_LIVE_FOLDER && { liveFolder: TOOLROOM_LIVE_FOLDER === '1' }),
    ...(TOOLROOM_TIME_LIMIT && { timeLimitSeconds: Number(TOOLROOM_TIME_LIMIT) }),
    ...(TOOLROOM_MEMORY_LIMIT && { memoryLimitMb: Number(TOOLROOM_MEMORY_LIMIT) }),
  });
}

export async function saveSettings(workFolder: string, changes: Partial<StoreSettings>): Promise<StoreSettings> {
  const settings = parseSettings({ ...(await readSaved(workFolder)), ...changes });
  await mkdir(workFolder, { recursive: true, mode: 0o700 });
  await writeWhole(join(workFolder, FILE), `${JSON.stringify(settings, null, 2)}\n`, { mode: 0o600 });
  return readSettings(workFolder);
}
