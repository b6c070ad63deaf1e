import type { toolsApi } from '../../../shared/api/tools.ts';
import type { App } from '../app.ts';
import type { Caller, Handlers } from '../context.ts';

export function recordDeniedCall(_app: App, _caller: Caller, _input: unknown, _error: unknown): void {}

export const toolsHandlers = {} as Handlers<typeof toolsApi>;
