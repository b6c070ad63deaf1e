import { Refusal } from '../../../shared/util/refusal.ts';
import { type AllowedHost, SAMPLE_HOST } from '../../../shared/web/hosts.ts';
import type { WebRequest } from '../../../shared/web/requests.ts';
import { lackingLine } from './addressRule.ts';
import type { Checks, Exchanged, Hop, Transfer } from './exchange.ts';
import { say } from './wordings.ts';

/** A tool, by its address, with the owner's lines for it. */
export type ToolHosts = { unit: string; lines: readonly AllowedHost[] };

function refuseHost(entry: WebRequest, unit: string, host: string): never {
  Object.assign(entry, { state: 'refused', lacks: { unit, host } });
  throw new Refusal('denied', say.notAllowed(unit, host));
}

export function requireListed({ unit, lines }: ToolHosts, url: URL, entry: WebRequest): void {
  const lacking = lackingLine(lines, url);
  if (lacking) refuseHost(entry, unit, lacking);
}

/** The one way out to the web: it makes a tool's request if the owner's list allows it, and keeps `entry` up to date. */
export async function reach(
  tool: ToolHosts,
  hop: Hop,
  transfer: Transfer,
  entry: WebRequest,
  { beforeSending, signal }: Partial<Pick<Checks, 'beforeSending' | 'signal'>>,
): Promise<Exchanged> {
  const url = new URL(hop.url);
  requireListed(tool, url, entry);
  const checks: Checks = {
    signal,
    choose(addresses) {
      const lacking = addresses.map((address) => lackingLine(tool.lines, url, address));
      const allowed = addresses.filter((_address, at) => lacking[at] === undefined);
      return allowed.length > 0 ? allowed : refuseHost(entry, tool.unit, lacking[0] ?? url.host);
    },
    async beforeSending() {
      entry.state = 'open';
      await beforeSending?.().catch((error: unknown) => {
        entry.state = 'unsent';
        throw error;
      });
    },
  };
  // These load Node's HTTP and TLS, which most calls never need.
  const [{ exchange }, { withSampleServer }] = await Promise.all([
    import('./exchange.ts'),
    import('./sampleServer.ts'),
  ]);
  const started = performance.now();
  const result = await (url.hostname === SAMPLE_HOST
    ? withSampleServer((localPort) => exchange(hop, transfer, { ...checks, localPort }))
    : exchange(hop, transfer, checks));
  const ending: Partial<WebRequest> =
    'failure' in result
      ? { state: result.hasLeft ? 'failed' : 'unsent', error: result.failure.message }
      : { state: 'answered', status: result.status, bytes: result.body.length };
  Object.assign(entry, ending, { ms: Math.round(performance.now() - started) });
  return result;
}
