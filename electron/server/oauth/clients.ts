import { z } from 'zod';
import { isLoopbackName } from '../../../shared/util/loopback.ts';
import { GRANT_TYPES } from './metadata.ts';

// Anyone may register, so a registration proves nothing and need not be kept: a client's id is its own description.

const LONGEST_ID = 2000;
const BROWSER_SCHEMES = /^(javascript|vbscript|data|blob|file|filesystem|about|view-source|ftp|wss?):$/;

/** https, a port on the person's own computer, or a desktop app's own scheme. */
function isRedirect(text: string): boolean {
  const url = URL.parse(text);
  if (!url || text.includes('#') || url.username || url.password) return false;
  return url.protocol === 'http:' ? isLoopbackName(url.hostname) : !BROWSER_SCHEMES.test(url.protocol);
}

const description = z.object({
  client_name: z
    .string()
    .transform((name) => [...name.replace(/[\p{C}\s]+/gu, ' ').trim()].slice(0, 60).join(''))
    .catch(''),
  redirect_uris: z.array(z.string().refine(isRedirect)).min(1),
});

export type OAuthClient = { id: string; name: string; redirectUris: string[] };

/** RFC 7591. Gives the registration, or its error. */
export function register(asked: unknown): { client_id: string } | { error: string; error_description: string } {
  const described = description.safeParse(asked).data;
  const id = Buffer.from(JSON.stringify(described ?? null)).toString('base64url');
  if (!described || id.length > LONGEST_ID) {
    const error_description = 'redirect_uris is a short list of https, loopback or app addresses, with no fragment.';
    return { error: 'invalid_redirect_uri', error_description };
  }
  const terms = { token_endpoint_auth_method: 'none', grant_types: GRANT_TYPES, response_types: ['code'] };
  return { client_id: id, ...described, ...terms };
}

export function parseClientId(id: string): OAuthClient | undefined {
  if (id.length > LONGEST_ID) return undefined;
  try {
    const { client_name, redirect_uris } = description.parse(JSON.parse(Buffer.from(id, 'base64url').toString()));
    return { id, name: client_name || 'MCP client', redirectUris: redirect_uris };
  } catch {
    return undefined;
  }
}

/** Exactly as registered, but for a loopback port, which a desktop client takes anew each time (RFC 8252). */
export function isRedirectOf({ redirectUris }: OAuthClient, uri: string): boolean {
  const portless = (text: string): string => text.replace(/^(http:\/\/(?:\[::1\]|[\w.]+)):\d+(?=[/?]|$)/, '$1');
  return isRedirect(uri) && redirectUris.some((known) => portless(known) === portless(uri));
}
