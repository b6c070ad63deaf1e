import { isSecretName, MASK, maskJson } from '../../../shared/util/secrets.ts';
import { constantsOf } from '../php/constants.ts';
import type { StoreConfig } from '../store/config.ts';

const ADDRESS_CHARACTERS = 300;
const BODY_CHARACTERS = 2000;
const READ_BYTES = 65_536;
/** A shorter value, such as a currency's code, would be found all over an address. */
const SHORTEST = 4;
const KEY_IN_QUERY = /key$|^(appid|auth|hash|hmac|jwt|sid|sig|sign|signature)$/i;

/** A value as JSON, `urlencode` and `rawurlencode` write it, and as it is. Of an address, only what follows the host. */
function formsOf(given: string): string[] {
  const value = Buffer.from(given.replace(/^https?:\/\/[^/?]*\/?/i, '')).toString();
  const raw = encodeURIComponent(value).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return value.length < SHORTEST
    ? []
    : [value, JSON.stringify(value).slice(1, -1), encodeURI(value), raw, raw.replaceAll('%20', '+')];
}

/** Hides the values of the parameters that are named like keys, in what follows an address's host. */
export function maskKeys(pathAndQuery: string): string {
  return pathAndQuery.replace(/([?&;])([^=&;?]+)=[^&]+/g, (pair, sign: string, name: string) =>
    isSecretName(name) || KEY_IN_QUERY.test(name) ? `${sign}${name}=${MASK}` : pair,
  );
}

function maskConstants(text: string, config: StoreConfig): string {
  const forms = Object.values(constantsOf(config).own)
    .flatMap((value) => (typeof value === 'boolean' ? [] : formsOf(String(value))))
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[^\w%]/g, '\\$&'));
  return forms.length > 0 ? text.replace(new RegExp(forms.join('|'), 'gi'), MASK) : text;
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** An address as it is listed: without a password, the shop's own constants, or the values of parameters named like keys. */
export function maskAddress(url: URL, config: StoreConfig, hideMore = (text: string): string => text): string {
  return url.origin + cut(maskKeys(hideMore(maskConstants(url.pathname + url.search, config))), ADDRESS_CHARACTERS);
}

/** The start of a body as its approver reads it, masked like an address. A file's bytes end it. */
export function maskBody(body: Uint8Array, config: StoreConfig, hideMore: (text: string) => string): string {
  const whole = Buffer.from(body.subarray(0, READ_BYTES)).toString();
  const text = whole.replace(/[\0\uFFFD].*/s, '…');
  const isJson = /^\s*[[{]/.test(text);
  // PHP's json_encode escapes slashes and Cyrillic, which would hide a constant from the search, and a name from the reader.
  const plain = isJson
    ? maskJson(text).replace(/\\\\|\\\/|\\u[\da-f]{4}/gi, (sign) => (sign === '\\\\' ? sign : JSON.parse(`"${sign}"`)))
    : maskKeys(`?${text}`).slice(1);
  const shown = cut(hideMore(maskConstants(plain, config)), BODY_CHARACTERS);
  return body.length > READ_BYTES && !shown.endsWith('…') ? `${shown}…` : shown;
}
