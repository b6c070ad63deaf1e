export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';

export const GRANT_TYPES = ['authorization_code', 'refresh_token'];

export const GRANT_SCOPES = ['agent', 'read'] as const;

export type GrantScope = (typeof GRANT_SCOPES)[number];

/** RFC 9728. */
export function resourceMetadata(origin: string): object {
  return {
    resource: `${origin}/mcp`,
    resource_name: 'Toolroom',
    authorization_servers: [origin],
    scopes_supported: GRANT_SCOPES,
    bearer_methods_supported: ['header'],
  };
}

/** RFC 8414. */
export function serverMetadata(origin: string): object {
  return {
    issuer: origin,
    authorization_endpoint: `${origin}/oauth/authorize`,
    token_endpoint: `${origin}/oauth/token`,
    registration_endpoint: `${origin}/oauth/register`,
    scopes_supported: GRANT_SCOPES,
    response_types_supported: ['code'],
    grant_types_supported: GRANT_TYPES,
    token_endpoint_auth_methods_supported: ['none'],
    code_challenge_methods_supported: ['S256'],
    authorization_response_iss_parameter_supported: true,
  };
}
