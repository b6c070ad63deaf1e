import OAuth2Server from '@node-oauth/oauth2-server';
import { sha256 } from '../../base/sha256.ts';
import { issueGrant } from '../../core/keys/keys.ts';
import { ACCESS_PREFIX } from '../../core/keys/secrets.ts';
import { endToken, issueToken, keepToken, readToken, shortenToken } from '../../core/keys/tokens.ts';
import type { Store } from '../../core/store/store.ts';
import { isRedirectOf, parseClientId } from './clients.ts';
import { GRANT_TYPES, type GrantScope } from './metadata.ts';

const CODE_PREFIX = 'trc_';
const REFRESH_PREFIX = 'trr_';

const CODE_MS = 5 * 60_000;
const ACCESS_MS = 60 * 60_000;
const REFRESH_MS = 90 * 24 * 60 * 60_000;
/** Calls that run side by side each refresh with the same token. */
const REFRESH_GRACE_MS = 60_000;

/** `keyId` is the grant's key, which is made when the code is traded in. */
type Holder = { userId: number; keyId: number | null };

type Granted = { clientId: string; scope: [GrantScope] };
type CodeDetail = Granted &
  Pick<OAuth2Server.AuthorizationCode, 'redirectUri' | 'codeChallenge' | 'codeChallengeMethod'>;

type Model = OAuth2Server.AuthorizationCodeModel & OAuth2Server.RefreshTokenModel;

/** A code follows from the sign-in that allowed it, so that both halves of a double click give the same one. */
export function codeOfTicket(ticket: string): string {
  return CODE_PREFIX + sha256(`code ${ticket}`).slice(0, 48);
}

export async function isUntraded(store: Store, code: string): Promise<boolean> {
  return (await readToken(store, CODE_PREFIX, code)) !== undefined;
}

function modelOf(store: Store): Model {
  const idOnly = (id: string): OAuth2Server.Client => ({ id, grants: GRANT_TYPES });
  return {
    // `/mcp` checks access tokens itself, along with keys.
    getAccessToken: async () => undefined,
    async getClient(id) {
      const client = parseClientId(id);
      return client && { ...client, grants: GRANT_TYPES };
    },
    async validateRedirectUri(uri, { id }) {
      const client = parseClientId(id);
      return client !== undefined && isRedirectOf(client, uri);
    },
    generateAuthorizationCode: async (_client, { code }) => code,
    async saveAuthorizationCode({ authorizationCode, expiresAt, ...terms }, client, user) {
      const detail = { ...terms, clientId: client.id };
      await keepToken(store, authorizationCode, CODE_MS, { ...(user as Holder), detail });
      return { ...terms, authorizationCode, expiresAt, client, user };
    },
    async getAuthorizationCode(authorizationCode) {
      const found = await readToken<CodeDetail>(store, CODE_PREFIX, authorizationCode);
      if (!found) return undefined;
      const { detail, ...user } = found;
      // An expired one is not found.
      const expiresAt = new Date(Date.now() + CODE_MS);
      return { ...detail, authorizationCode, expiresAt, client: idOnly(detail.clientId), user };
    },
    revokeAuthorizationCode: ({ authorizationCode }) => endToken(store, sha256(authorizationCode)),
    async saveToken(token, client, user) {
      const { userId, keyId: known } = user as Holder;
      const detail = { clientId: client.id, scope: token.scope } as Granted;
      const keyId = known ?? (await issueGrant(store, userId, client.name, detail.scope[0]));
      const accessToken = await issueToken(store, ACCESS_PREFIX, ACCESS_MS, { userId, keyId, detail: null });
      const refreshToken = await issueToken(store, REFRESH_PREFIX, REFRESH_MS, { userId, keyId, detail });
      return { ...token, accessToken, refreshToken, client, user };
    },
    async getRefreshToken(refreshToken) {
      const found = await readToken<Granted>(store, REFRESH_PREFIX, refreshToken);
      if (!found) return undefined;
      const { detail, ...user } = found;
      return { refreshToken, scope: detail.scope, client: idOnly(detail.clientId), user };
    },
    revokeToken: ({ refreshToken }) => shortenToken(store, refreshToken, REFRESH_GRACE_MS),
  };
}

/** The protocol itself: codes with PKCE, and refresh tokens that each use replaces. No client has a secret. */
export function providerOf(store: Store): OAuth2Server {
  return new OAuth2Server({
    model: modelOf(store),
    accessTokenLifetime: ACCESS_MS / 1000,
    refreshTokenLifetime: REFRESH_MS / 1000,
    allowEmptyState: true,
    requirePKCE: true,
    requireClientAuthentication: { authorization_code: false, refresh_token: false },
  });
}
