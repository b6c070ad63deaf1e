import { addressOf } from '../../../shared/registry/registry.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { WebRequest } from '../../../shared/web/requests.ts';
import type { Store } from '../store/store.ts';
import { readAllowedHosts } from './allowedHosts.ts';
import { maskAddress } from './mask.ts';
import { reach } from './reach.ts';
import { follow } from './redirects.ts';
import type { Visit } from './visit.ts';
import { say } from './wordings.ts';

/** Fetches a file for a tool, from one of its hosts. `name` is the last part of its address. */
export async function download(
  { store, web, signal }: { store: Store; web?: Visit; signal?: AbortSignal },
  tool: string,
  url: string,
  maxBytes: number,
): Promise<{ name: string; content: Uint8Array<ArrayBuffer> }> {
  const unit = addressOf(tool);
  const lines = await readAllowedHosts(store.own, unit);
  const transfer = { maxBytes, decompresses: true, deadline: performance.now() + limits.downloadMs };
  const { answers, failure, ...last } = await follow(
    { method: 'GET', url, headers: [['User-Agent', 'Toolroom']] },
    { redirects: limits.webRedirects },
    (hop) => {
      const shown = maskAddress(new URL(hop.url), store.config);
      const entry: WebRequest = { method: 'GET', url: shown, isSend: false, state: 'unsent' };
      web?.requests.push(entry);
      return reach({ unit, lines }, hop, transfer, entry, { signal });
    },
  );
  const answer = answers.at(-1);
  if (failure || answer?.status !== 200) {
    const cause = failure?.kind === 'size' ? `> ${inMegabytes(maxBytes)}` : (failure?.message ?? answer?.head[0]);
    throw new Refusal('failed', say.notFetched(URL.canParse(url) ? new URL(url).host : '?', String(cause)));
  }
  const path = maskAddress(new URL(last.url), store.config).replace(/\?.*/, '');
  return { name: path.slice(path.lastIndexOf('/') + 1), content: answer.body as Uint8Array<ArrayBuffer> };
}
