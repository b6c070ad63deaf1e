import type { z } from 'zod';
import { activityApi } from './activity.ts';
import { approvalsApi } from './approvals.ts';
import { archiveApi } from './archive.ts';
import { authApi } from './auth.ts';
import { guardsApi } from './guards.ts';
import { keysApi } from './keys.ts';
import { memoryApi } from './memory.ts';
import type { MethodSpec } from './method.ts';
import { peopleApi } from './people.ts';
import { proposalsApi } from './proposals.ts';
import { queriesApi } from './queries.ts';
import { registryApi } from './registry.ts';
import { repositoryApi } from './repository.ts';
import { schedulesApi } from './schedules.ts';
import { searchApi } from './search.ts';
import { sessionApi } from './session.ts';
import { sheetsApi } from './sheets.ts';
import { sqlTextApi } from './sqlText.ts';
import { storefrontApi } from './storefront.ts';
import { thingHistoryApi } from './thingHistory.ts';
import { toolsApi } from './tools.ts';
import { undoApi } from './undo.ts';
import { unitsApi } from './units.ts';
import { webApi } from './web.ts';

/** Everything that can be asked of an open store, through any door. */
export const api = {
  ...authApi,
  ...sessionApi,
  ...toolsApi,
  ...sheetsApi,
  ...registryApi,
  ...peopleApi,
  ...unitsApi,
  ...archiveApi,
  ...activityApi,
  ...keysApi,
  ...searchApi,
  ...sqlTextApi,
  ...memoryApi,
  ...repositoryApi,
  ...storefrontApi,
  ...undoApi,
  ...thingHistoryApi,
  ...guardsApi,
  ...webApi,
  ...approvalsApi,
  ...queriesApi,
  ...proposalsApi,
  ...schedulesApi,
};

export type ResultOf<Spec extends Pick<MethodSpec, 'output'>> = Required<Spec['output']>['type'];

export type Method = keyof typeof api;
export type Input<M extends Method> = z.input<(typeof api)[M]['input']>;
export type Output<M extends Method> = ResultOf<(typeof api)[M]>;

export function specOf(method: string): MethodSpec | undefined {
  return Object.hasOwn(api, method) ? api[method as Method] : undefined;
}

/** The caller's own word, so it never widens what they may do. */
export type Door = 'window' | 'cli' | 'mcp' | 'schedule';
