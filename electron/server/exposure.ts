import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { isLoopbackName } from '../../shared/util/loopback.ts';
import { messageOf, Refusal, untranslated } from '../../shared/util/refusal.ts';
import type { ListenOptions } from '../http/listen.ts';
import type { Visit } from '../http/readRequest.ts';
import { say } from './wordings.ts';

export type ExposureOptions = Pick<ListenOptions, 'host' | 'tls'> & {
  /** The addresses that people use, where a TLS proxy or an SSH tunnel stands in front. */
  proxies?: readonly string[];
};

const FORWARDING_HEADERS = ['Forwarded', 'X-Forwarded-For', 'X-Forwarded-Host', 'X-Forwarded-Proto', 'X-Real-IP'];

/** An address as a URL spells it. */
export function hostnameOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/i, '');
  return isIP(plain) === 6 ? `[${plain}]` : plain.toLowerCase();
}

function wrongUsage(message: string): Refusal {
  return new Refusal('no_connection', untranslated(message));
}

function parseProxy(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopbackName(url.hostname))) return url;
  throw wrongUsage(
    `--proxy takes the address that people use, and [${text}] would not be encrypted. ` +
      'Write https://tools.example.com for a TLS proxy, or http://localhost:PORT for an SSH tunnel.',
  );
}

function parseCertificate(tls: NonNullable<ListenOptions['tls']>): X509Certificate {
  try {
    createSecureContext(tls);
    return new X509Certificate(tls.cert);
  } catch (error) {
    throw wrongUsage(
      `The certificate and key cannot be used (${messageOf(error)}). Name a matching pair of PEM files.`,
    );
  }
}

/** How a server can be reached: which names it answers to, and whose word it takes for a caller's address. */
export class Exposure {
  readonly #proxies: URL[];
  readonly #certificate: X509Certificate | undefined;

  constructor({ host, tls, proxies = [] }: ExposureOptions) {
    this.#proxies = proxies.map(parseProxy);
    this.#certificate = tls && parseCertificate(tls);
    if (tls || proxies.length > 0 || isLoopbackName(hostnameOf(host))) return;
    throw wrongUsage(
      `On ${host}, passwords and keys would cross the network unencrypted. ` +
        'Add --tls-cert and --tls-key, or declare the TLS proxy in front with --proxy https://ITS-ADDRESS.',
    );
  }

  /** Only names that another site cannot point at this server. The port says nothing: a tunnel may change it. */
  allowsHost(header: string): boolean {
    const name = URL.parse(`http://${header}`)?.hostname;
    if (!name) return false;
    if (isLoopbackName(name) || this.#proxies.some((proxy) => proxy.hostname === name)) return true;
    const address = name.replace(/^\[|\]$/g, '');
    return (isIP(address) ? this.#certificate?.checkIP(address) : this.#certificate?.checkHost(name)) !== undefined;
  }

  /** The server's address as this caller knows it. The Host header has been checked. */
  originOf(headers: Headers): string {
    const { host, hostname } = new URL(`http://${headers.get('Host')}`);
    const proxies = this.#proxies.filter((proxy) => proxy.hostname === hostname);
    // A proxy may leave its port out of the header.
    const proxy = proxies.find((known) => known.host === host) ?? proxies.find(({ protocol }) => protocol === 'https:');
    return proxy?.origin ?? new URL(`${this.#certificate ? 'https' : 'http'}://${headers.get('Host')}`).origin;
  }

  addressOf({ address, headers }: Pick<Visit, 'address' | 'headers'>): string {
    if (this.#proxies.length === 0) {
      if (!FORWARDING_HEADERS.some((name) => headers.has(name))) return address;
      // Everyone would share the proxy's address, in the store's list and in the limits on sign-ins.
      throw new Refusal('denied', say.unknownProxy);
    }
    // A tunnel writes no headers, so any that come through one are the caller's own.
    if (this.#proxies.every((proxy) => proxy.protocol === 'http:')) return address;
    if (lastOf(headers, 'X-Forwarded-Proto') === 'http') {
      throw new Refusal('denied', say.notEncrypted);
    }
    return lastOf(headers, 'X-Forwarded-For') || address;
  }
}

/** The entry that the proxy itself added. Those before it came from the caller. */
function lastOf(headers: Headers, name: string): string {
  return headers.get(name)?.split(',').at(-1)?.trim().toLowerCase() ?? '';
}
