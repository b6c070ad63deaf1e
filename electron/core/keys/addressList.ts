import { type Actor, OWNER_ID } from '../../../shared/access/rights.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

const ADMINISTRATORS = 1;

function fitsOctet(mask: string, octet: number): boolean {
  const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(mask) ?? [];
  return mask === '*' || (Number(from) <= octet && octet <= Number(to));
}

/** An entry is an address, or an IPv4 mask such as `10.1.16-31.*`. One that cannot be read lets nobody in. */
export function isListed(list: string, address: string): boolean {
  const entries = list
    .replace(/\s*-\s*/g, '-')
    .toLowerCase()
    .match(/[^\s,;]+/g);
  const plain = address.toLowerCase().replace(/^::ffff:(?=\d+\.)/, '');
  const octets = /^\d+(\.\d+){3}$/.test(plain) ? plain.split('.').map(Number) : undefined;
  const fits = (masks: string[]): boolean =>
    masks.length === octets?.length && octets.every((octet, at) => fitsOctet(masks[at] ?? '', octet));
  return !entries || entries.some((entry) => entry === plain || fits(entry.split('.')));
}

/** The store's own `MELBIS_IP_LIST`, which the administrators always pass. */
export function requireListedAddress({ config }: Store, address: string, actor: Actor): void {
  if (actor.id === OWNER_ID || actor.groupIds.includes(ADMINISTRATORS)) return;
  if (isListed(String(config.MELBIS_IP_LIST ?? ''), address)) return;
  throw new Refusal('denied', say.addressBlocked(address));
}
