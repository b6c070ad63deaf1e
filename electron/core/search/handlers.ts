import type { searchApi } from '../../../shared/api/search.ts';
import type { Handlers } from '../store/context.ts';

export const searchHandlers: Handlers<typeof searchApi> = {
  // Loaded on first use, so that every door starts fast.
  'search.commands': async ({ words }, { store, actor }) =>
    (await import('./findCommands.ts')).findCommands(store, actor, words),
};
