import type { activityApi } from '../../../shared/api/activity.ts';
import type { Handlers } from '../context.ts';

export const activityHandlers: Handlers<typeof activityApi> = {};
