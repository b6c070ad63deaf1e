import { isSecretName, MASK } from '../../../shared/util/secrets.ts';
import { constantsOf } from '../php/constants.ts';
import type { StoreConfig } from '../store/config.ts';

const SHOWN_CHARACTERS = 300;
/** A shorter value, such as a currency's code, would be found all over an address. */
const SHORTEST = 4;
const KEY_IN_QUERY = /key$|^(appid|auth|hash|hmac|jwt|sid|sig|sign|signature)$/i;

/** A value as PHP's `urlencode` and `rawurlencode` write it, and as it is. Of an address, only what follows the host. */
function formsOf(given: string): string[] {
  const value = Buffer.from(given.replace(/^https?:\/\/[^/?]*\/?/i, '')).toString();
  const raw = encodeURIComponent(value).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return value.length < SHORTEST ? [] : [value, encodeURI(value), raw, raw.replaceAll('%20', '+')];
}

/** Hides the values of the parameters that are named like keys, in what follows an address's host. */
export function maskKeys(pathAndQuery: string): string {
  return pathAndQuery.replace(/([?&;])([^=&;?]+)=[^&]+/g, (pair, sign: string, name: string) =>
    isSecretName(name) || KEY_IN_QUERY.test(name) ? `${sign}${name}=${MASK}` : pair,
  );
}

/** An address as it is listed: without a password, the shop's own constants, or the values of parameters named like keys. */
export function maskAddress(url: URL, config: StoreConfig, hideMore = (text: string): string => text): string {
  const forms = Object.values(constantsOf(config).own)
    .flatMap((value) => (typeof value === 'boolean' ? [] : formsOf(String(value))))
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[^\w%]/g, '\\$&'));
  const rest = url.pathname + url.search;
  const masked = maskKeys(hideMore(forms.length > 0 ? rest.replace(new RegExp(forms.join('|'), 'gi'), MASK) : rest));
  return url.origin + (masked.length > SHOWN_CHARACTERS ? `${masked.slice(0, SHOWN_CHARACTERS)}…` : masked);
}
