import type { unitsApi } from '../../../shared/api/units.ts';
import type { Handlers } from '../context.ts';

export const unitsHandlers: Handlers<typeof unitsApi> = {};
