import type { api, Method } from '../../../shared/api/index.ts';
import { activityHandlers } from '../activity/handlers.ts';
import { approvalsHandlers } from '../approvals/handlers.ts';
import { archiveHandlers } from '../archive/handlers.ts';
import { guardsHandlers } from '../guards/handlers.ts';
import { hostHandlers } from '../guards/hostHandlers.ts';
import { keysHandlers } from '../keys/handlers.ts';
import { memoryHandlers } from '../memory/handlers.ts';
import { peopleHandlers } from '../people/handlers.ts';
import { proposalsHandlers } from '../proposals/handlers.ts';
import { queriesAdmissions, queriesHandlers } from '../queries/handlers.ts';
import { registryHandlers } from '../registry/handlers.ts';
import { repositoryHandlers } from '../repository/handlers.ts';
import { schedulesHandlers } from '../schedules/handlers.ts';
import { searchHandlers } from '../search/handlers.ts';
import { sessionHandlers } from '../session/handlers.ts';
import { sheetsHandlers } from '../sheets/handlers.ts';
import { sqlTextHandlers } from '../sqlText/handlers.ts';
import type { Admission, Handlers } from '../store/context.ts';
import { storefrontHandlers } from '../storefront/handlers.ts';
import { thingHistoryHandlers } from '../thingHistory/handlers.ts';
import { toolsAdmissions, toolsHandlers } from '../tools/handlers.ts';
import { undoHandlers } from '../undo/handlers.ts';
import { unitsHandlers } from '../units/handlers.ts';
import type { App } from './app.ts';

/** A feature is one line here. The compiler refuses a method of the API that has no handler. */
export const handlers: Handlers<typeof api, App> = {
  ...sessionHandlers,
  ...toolsHandlers,
  ...sheetsHandlers,
  ...registryHandlers,
  ...peopleHandlers,
  ...unitsHandlers,
  ...archiveHandlers,
  ...activityHandlers,
  ...keysHandlers,
  ...searchHandlers,
  ...sqlTextHandlers,
  ...memoryHandlers,
  ...repositoryHandlers,
  ...storefrontHandlers,
  ...undoHandlers,
  ...thingHistoryHandlers,
  ...guardsHandlers,
  ...hostHandlers,
  ...approvalsHandlers,
  ...queriesHandlers,
  ...proposalsHandlers,
  ...schedulesHandlers,
};

export const admissions: Partial<Record<Method, Admission<App>>> = { ...toolsAdmissions, ...queriesAdmissions };
