import { BlockList, isIPv6 } from 'node:net';
import { hostOf, linesFor } from '../../../shared/web/hosts.ts';

function rangesOf(ranges: readonly string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [start = '', bits] = range.split('/');
    list.addSubnet(start, Number(bits), isIPv6(start) ? 'ipv6' : 'ipv4');
  }
  return list;
}

const LOOPBACK = rangesOf(['127.0.0.0/8', '::1/128']);
const SPECIAL_V4 = rangesOf([
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '224.0.0.0/3',
]);
const GLOBAL_V6 = rangesOf(['2000::/3']);
/** Teredo and 6to4 carry an IPv4 address, which may be a private one. */
const TUNNELS = rangesOf(['2001::/32', '2002::/16']);

function isPublic(address: string): boolean {
  return isIPv6(address)
    ? GLOBAL_V6.check(address, 'ipv6') && !TUNNELS.check(address, 'ipv6')
    : !SPECIAL_V4.check(address);
}

/**
 * The line that a tool's list lacks for a request to `url`, or undefined if it may go. `address` is the IP address that
 * is about to be connected to. A private one needs a line of its own, since whoever owns a name can point it anywhere.
 */
export function lackingLine(lines: readonly { host: string }[], url: URL, address?: string): string | undefined {
  if (linesFor(lines, url).length === 0) return hostOf(url);
  if (address === undefined || isPublic(address)) return undefined;
  if (url.hostname === 'localhost' && LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4')) return undefined;
  const [plain = ''] = address.split('%');
  const direct = new URL(`${url.protocol}//${isIPv6(plain) ? `[${plain}]` : plain}:${url.port}`);
  return linesFor(lines, direct).length === 0 ? hostOf(direct) : undefined;
}
