import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Wording } from '../../../shared/util/refusal.ts';
import type { Store } from './store.ts';

function timeOf(value: unknown): string | undefined {
  const [, hours, minutes, seconds = '00'] = /^\s*(\d{1,2}):(\d\d)(?::(\d\d))?\s*$/.exec(String(value)) ?? [];
  return hours && `${hours.padStart(2, '0')}:${minutes}:${seconds}`;
}

/** Why the shop takes no writes just now, in its own words. As in Melbis, a window across midnight never matches. */
export function closedGate({ folder, config, now }: Store): Wording | undefined {
  if (existsSync(join(folder, 'shop.lock')))
    return {
      en: 'SHOP_IS_LOCK: the shop is locked for maintenance. Try again when shop.lock is gone from its folder.',
      ru: 'SHOP_IS_LOCK: магазин закрыт на обслуживание. Повторите, когда из его папки исчезнет shop.lock.',
      uk: 'SHOP_IS_LOCK: магазин закрито на обслуговування. Повторіть, коли з його теки зникне shop.lock.',
    };
  const [begin, end] = [timeOf(config.MELBIS_BACKUP_TIME_BEGIN), timeOf(config.MELBIS_BACKUP_TIME_END)];
  if (!begin || !end || begin === end) return undefined;
  const time = now().slice(11);
  if (time < begin || time > end) return undefined;
  return {
    en: `BACKUP_TIME: ${begin} - ${end}. The shop is being backed up. Try again after that.`,
    ru: `BACKUP_TIME: ${begin} - ${end}. Идёт резервное копирование магазина. Повторите после него.`,
    uk: `BACKUP_TIME: ${begin} - ${end}. Триває резервне копіювання магазину. Повторіть після нього.`,
  };
}
