import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';
import { secretsInText } from '../../../shared/util/secrets.ts';
import type { StoreConfig } from '../store/config.ts';

/** No module is given these, and a database's password is often its name as well. */
const UNREACHABLE = /^(?:MELBIS_DB_|TOOLROOM_)/;
const KEY_NAME = /key$|(?:^|_)(?:key|licen[cs]e|sign|signature|webhook|dsn)(?:_|$)/i;
/** One long word with a digit, and no address or path. */
const LIKE_A_KEY = /^(?![./]|\w+:\/\/|.*@.*\.)(?=.*\d)\S{12,}$/;

/** The constants of `config.json` that are secrets, by their name or their look. A town or an address is none. */
export function configSecrets(config: StoreConfig): string[] {
  return Object.entries(config).flatMap(([name, given]) => {
    if (UNREACHABLE.test(name) || (typeof given !== 'string' && typeof given !== 'number')) return [];
    const value = String(given);
    const isSecret =
      isSecretColumn('', name) || KEY_NAME.test(name) || (!name.startsWith('MELBIS_') && LIKE_A_KEY.test(value));
    return isSecret ? [value] : secretsInText(value);
  });
}
