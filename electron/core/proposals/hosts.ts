import { uniqBy } from 'es-toolkit';
import type { Proposal } from '../../../shared/api/proposals.ts';
import { type AllowedHost, isListed } from '../../../shared/web/hosts.ts';

/** A proposal with all that its code could reach under the owner's list, which may have changed since it was made. */
export function withHosts(proposal: Proposal, allowed: readonly AllowedHost[]): Proposal {
  const named = proposal.hosts ?? [];
  const units = new Set(
    [...proposal.tools.filter(({ change }) => change !== 'removed'), ...named].map(({ unit }) => unit),
  );
  const hosts = [...units].flatMap((unit): NonNullable<Proposal['hosts']> => {
    const lines = allowed.filter((line) => line.unit === unit);
    const others = named.filter((one) => one.unit === unit && !isListed(lines, one.host));
    return [
      ...lines.map(({ host, maySend }) => ({ unit, host, access: maySend ? ('send' as const) : ('read' as const) })),
      ...uniqBy(others, ({ host }) => host).map(({ host }) => ({ unit, host, access: 'none' as const })),
    ];
  });
  return { ...proposal, hosts };
}
