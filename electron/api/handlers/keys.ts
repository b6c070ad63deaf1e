import type { keysApi } from '../../../shared/api/keys.ts';
import type { Handlers } from '../context.ts';

export const keysHandlers: Handlers<typeof keysApi> = {};
