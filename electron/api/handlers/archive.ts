import type { archiveApi } from '../../../shared/api/archive.ts';
import type { Handlers } from '../context.ts';

export const archiveHandlers: Handlers<typeof archiveApi> = {};
