import type { api, Method } from '../../../shared/api/index.ts';
import { guardsHandlers } from '../approvals/handlers.ts';
import { archiveHandlers } from '../archive/handlers.ts';
import { toolsAdmissions, toolsHandlers } from '../engine/handlers.ts';
import { activityHandlers } from '../journal/handlers.ts';
import { keysHandlers } from '../keys/handlers.ts';
import { memoryHandlers } from '../memory/handlers.ts';
import { peopleHandlers } from '../people/handlers.ts';
import { registryHandlers } from '../registry/handlers.ts';
import { repositoryHandlers } from '../repository/handlers.ts';
import { searchHandlers } from '../search/handlers.ts';
import { sessionHandlers } from '../session/handlers.ts';
import type { Admission, Handlers } from '../store/context.ts';
import { storefrontHandlers } from '../storefront/handlers.ts';
import { writesHandlers } from '../undo/handlers.ts';
import { unitsHandlers } from '../units/handlers.ts';
import type { App } from './app.ts';

/** A feature is one line here. The compiler refuses a method of the API that has no handler. */
export const handlers: Handlers<typeof api, App> = {
  ...sessionHandlers,
  ...toolsHandlers,
  ...registryHandlers,
  ...peopleHandlers,
  ...unitsHandlers,
  ...archiveHandlers,
  ...activityHandlers,
  ...keysHandlers,
  ...searchHandlers,
  ...memoryHandlers,
  ...repositoryHandlers,
  ...storefrontHandlers,
  ...writesHandlers,
  ...guardsHandlers,
};

export const admissions: Partial<Record<Method, Admission<App>>> = toolsAdmissions;
