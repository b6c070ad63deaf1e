import type { StorefrontProblem } from '../../../shared/api/storefront.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

const OFF = 'off';
const STOCK = { databaseHost: 'db', site: 'http://web/' };

export type Site = {
  setting: string;
  address: string | null;
  /** False where nothing is cached, or the owner wants no refresh. */
  isWanted: boolean;
  problem: StorefrontProblem | null;
};

/** An address as the folder that holds the site's `index.php`. `off` and the empty text stay as they are. */
export function parseSetting(text: string): string {
  if (text === '' || text.toLowerCase() === OFF) return text.toLowerCase();
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new Refusal('invalid', {
      en: `Name the storefront's home page, such as https://shop.example, with no login and no "?" in it. Or say ${OFF}.`,
      ru: `Укажите главную страницу витрины, например https://shop.example, без логина и без "?". Или введите ${OFF}.`,
      uk: `Укажіть головну сторінку вітрини, наприклад https://shop.example, без логіна та без "?". Або введіть ${OFF}.`,
    });
  }
  return url.origin + url.pathname.replace(/(\/index\.php|\/*)$/, '/');
}

export function siteOf(
  { config, address }: Pick<Store, 'config' | 'address'>,
  setting: string,
): Pick<Site, 'address' | 'isWanted'> {
  if (setting === OFF || (setting === '' && !config.MELBIS_CACHE)) return { address: null, isWanted: false };
  // For a process that reaches the site by another way than the rest do.
  const own = parseSetting(process.env.TOOLROOM_STOREFRONT?.trim() ?? '');
  if (own === OFF) return { address: null, isWanted: false };
  return { address: own || setting || (address.host === STOCK.databaseHost ? STOCK.site : null), isWanted: true };
}

/** Read at each use: every process of the store shares it. */
export async function readSite(store: Store): Promise<Site> {
  const row = await store.own.first<Pick<Site, 'setting' | 'problem'>>(
    sql`SELECT address AS setting, problem FROM {DBNICK}_toolroom_storefront`,
  );
  return row
    ? { ...row, ...siteOf(store, row.setting) }
    : { setting: '', address: null, isWanted: false, problem: null };
}
