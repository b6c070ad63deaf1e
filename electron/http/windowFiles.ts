import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import type { HostKind } from '../../shared/api/host.ts';
import { pageHeaders } from './pagePolicy.ts';

/** The build puts every file but the page into one flat folder, so no path can lead out of it. */
const ASSET_PATH = /^\/assets\/\w[\w.-]*$/;

function respond(body: string | Uint8Array<ArrayBuffer>, name: string, caching: string): Response {
  const type = getMimeType(name) ?? 'application/octet-stream';
  return new Response(body, { headers: { ...pageHeaders, 'Content-Type': type, 'Cache-Control': caching } });
}

/** One file of the built window in `folder`. The page is told which kind of host serves it. */
export async function windowFile(folder: string, path: string, hostKind: HostKind): Promise<Response> {
  if (path === '/') {
    const page = await readFile(join(folder, 'index.html'), 'utf8');
    return respond(page.replace('<html', `<html data-host="${hostKind}"`), 'index.html', 'no-store');
  }
  const asset = ASSET_PATH.test(path) && (await readFile(join(folder, path)).catch(() => undefined));
  if (!asset) return new Response('Not found', { status: 404, headers: pageHeaders });
  return respond(asset, path, 'public, max-age=31536000, immutable');
}
