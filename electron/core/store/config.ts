import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import { isNull, isUndefined, omitBy } from 'es-toolkit';
import { z } from 'zod';
import type { ConnectionOverrides } from '../../../shared/store/settings.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { messageOf, Refusal, untranslated } from '../../../shared/util/refusal.ts';
import type { DatabaseAddress } from '../database/database.ts';
import { say } from './wordings.ts';

export const tablePrefix = z.string().regex(/^\w{1,20}$/, 'takes up to 20 letters, digits and underscores');

const flag = z.unknown().transform((value) => /^(true|1)$/i.test(String(value)));

const word = z
  .union([z.string(), z.int().transform(String)], 'must be there, as a text')
  .refine((text) => !text.includes('\0'), 'holds a zero character');

/** Modules read these as constants, so a file that leaves one out gets the value that a store ships with. */
const SHIPPED_CONSTANTS = {
  MELBIS_DB_CHARSET: 'utf8mb4',
  MELBIS_DB_ENGINE: 'MyISAM',
  MELBIS_DB_ENGINE_TEMP: 'Memory',
  MELBIS_LANG: 'en',
  MELBIS_CHARSET: 'UTF-8',
  MELBIS_DESKTOP_CHARSET: 'WIN1251',
  MELBIS_TEMPLATE: 'default',
  MELBIS_ROOT: '/',
  MELBIS_BUILD: '1',
  MELBIS_USER_LOG: false,
};

const storeConfig = z.looseObject({
  MELBIS_DB_HOST_NAME: z.string().default('localhost'),
  MELBIS_DB_USER_NAME: word,
  MELBIS_DB_USER_PASS: word.default(''),
  MELBIS_DB_NAME: word,
  MELBIS_DB_NICK: tablePrefix.default('ms'),
  MELBIS_DB_COMMAND: z.string().default(''),
  MELBIS_TIME_ZONE: z.string().default('UTC'),
  MELBIS_CACHE: flag.default(false),
  TOOLROOM_DB_TLS: flag.default(false),
  /** PEM text of the authority that signed the database's certificate. */
  TOOLROOM_DB_TLS_CA: z.string().optional(),
  /** Marks a store whose database is a private server in its own `database/` folder. */
  TOOLROOM_DEMO: flag.default(false),
});

export type StoreConfig = z.infer<typeof storeConfig>;

export async function readConfig(folder: string): Promise<StoreConfig> {
  const file = join(folder, 'config.json');
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    throw new Refusal('no_connection', say.notAStore(folder));
  });
  return parseConfig(bytes, file);
}

export function parseConfig(bytes: Buffer, file: string): StoreConfig {
  const text = decodeText(bytes, file);
  try {
    return storeConfig.parse({ ...SHIPPED_CONSTANTS, ...omitBy(JSON.parse(text) ?? {}, isNull) });
  } catch (error) {
    // The parser's own message would quote the file, passwords included.
    const cause =
      error instanceof z.ZodError
        ? untranslated(error.issues.map(({ path, message }) => `${path.join('.')} ${message}`).join('; '))
        : say.brokenJson;
    throw new Refusal('no_connection', say.badConfig(file, cause));
  }
}

/** Reads `host`, `host:port`, `[IPv6]:port` or, as PHP writes it, `host:/socket`. */
function parsePlace(text: string): Pick<DatabaseAddress, 'host' | 'port' | 'socket'> {
  if (isIPv6(text.trim())) return { host: text.trim() };
  const [, host, port, socket] = /^\[?(.*?)\]?(?::(\d+)|:(\/.+))?$/.exec(text.trim()) ?? [];
  if (Number(port) > 65_535) throw new Refusal('no_connection', say.badPort(port));
  return { host, port: port ? Number(port) : undefined, socket };
}

export function addressFromConfig(config: StoreConfig): DatabaseAddress {
  return {
    ...parsePlace(config.MELBIS_DB_HOST_NAME),
    user: config.MELBIS_DB_USER_NAME,
    password: config.MELBIS_DB_USER_PASS,
    database: config.MELBIS_DB_NAME,
    tls: config.TOOLROOM_DB_TLS,
    tlsAuthority: config.TOOLROOM_DB_TLS_CA,
  };
}

/** What is not overridden stays, but for a socket, which the driver would prefer to any host or port. */
export function withOverrides(address: DatabaseAddress, { host, ...others }: ConnectionOverrides): DatabaseAddress {
  const named = { ...omitBy(others, isUndefined), ...(host?.trim() && omitBy(parsePlace(host), isUndefined)) };
  return { ...address, ...(('host' in named || 'port' in named) && { socket: undefined }), ...named };
}

/** The spellings of other drivers and of hosting panels. Any that asks for TLS gets it, with the certificate checked. */
const TLS_KEYS = ['tls', 'ssl', 'sslmode', 'usessl'];
const TLS_ON = /^(1|true|yes|on|prefer(red)?|required?|verify[-_](ca|full|identity))$/i;
const TLS_OFF = /^(0|false|no|off|disabled?)$/i;

function readQuery(query: URLSearchParams): ConnectionOverrides {
  const overrides: ConnectionOverrides = {};
  for (const [name, value] of query) {
    const key = name.toLowerCase().replace(/[-_]/g, '');
    if (key === 'socket') overrides.socket = value;
    else if (key === 'sslca') Object.assign(overrides, { tls: true, tlsAuthority: readFileSync(value, 'utf8') });
    else if (!TLS_KEYS.includes(key)) throw new Error(`it has the key ${name}, and takes only tls, ssl-ca and socket`);
    else if (TLS_ON.test(value) || TLS_OFF.test(value)) overrides.tls ||= TLS_ON.test(value);
    else throw new Error(`${name} is neither 1 nor 0`);
  }
  return overrides;
}

/** Reads `mysql://USER[:PASSWORD]@HOST[:PORT]/NAME[?socket=PATH&tls=1&ssl-ca=FILE]`. */
export function parseDatabaseUrl(text: string): ConnectionOverrides {
  try {
    const url = new URL(text);
    if (!['mysql:', 'mariadb:'].includes(url.protocol)) throw new Error(`it begins with ${url.protocol}`);
    return {
      host: url.hostname.replace(/^\[|\]$/g, '') || undefined,
      port: url.port ? Number(url.port) : undefined,
      user: decodeURIComponent(url.username) || undefined,
      password: url.username ? decodeURIComponent(url.password) : undefined,
      database: decodeURIComponent(url.pathname.slice(1)) || undefined,
      ...readQuery(url.searchParams),
    };
  } catch (error) {
    throw new Refusal('no_connection', say.badDatabaseUrl(messageOf(error)));
  }
}
