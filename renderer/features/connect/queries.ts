import { queryOptions } from '@tanstack/react-query';
import { type AgentReport, type AgentRoute, countTools } from '../../../shared/api/agentLaunch.ts';
import type { Session } from '../../../shared/api/session.ts';
import { overHttp } from '../../../shared/transport/overHttp.ts';
import { unwrap } from '../../../shared/util/refusal.ts';
import { peopleQuery, pollUnlessRefused } from '../../model/people/queries.ts';
import { call, callOf, host, hostKind } from '../../platform/api.ts';

export const keysQuery = queryOptions({
  queryKey: ['keys'],
  queryFn: () => call('keys.list', {}),
  // An agent that signs in by itself gets its key outside this window.
  refetchInterval: pollUnlessRefused,
});

export const launcherQuery = queryOptions({
  queryKey: ['launcher'],
  // A page from a server knows nothing of the programs on this computer.
  queryFn: () => (hostKind === 'server' ? null : host('host.launcher', {})),
});

export const claudeDesktopFileQuery = queryOptions({
  queryKey: ['launcher', 'claudeDesktopFile'],
  queryFn: () => host('connect.claudeDesktopFile', {}),
});

export const readinessQuery = (login: string) =>
  queryOptions({
    queryKey: [...peopleQuery.queryKey, 'readiness', login],
    queryFn: ({ signal }) => call('people.readiness', { login }, { signal }),
    gcTime: 0,
    // It reads the whole registry.
    refetchInterval: ({ state }) => !state.error && 15_000,
  });

export const revokeKey = callOf('keys.revoke');
export const issueKey = callOf('keys.issue');

export async function checkRoute(route: AgentRoute): Promise<AgentReport> {
  if (hostKind !== 'server' || route.kind === 'direct') return host('connect.check', { route });
  // A page cannot start a program, so it makes the requests that `toolroom mcp` would make with this key.
  const send = overHttp({ url: route.url, token: route.key, door: 'window', client: 'Toolroom' });
  const { actor } = unwrap(await send('session.get', {})) as Session;
  return { login: actor.login, tools: countTools(unwrap(await send('tools.list', {})) as string) };
}
