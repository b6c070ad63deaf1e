import { MutationCache, QueryClient, type QueryKey } from '@tanstack/react-query';
import { dismissError, notifyError } from './notify.tsx';

export const queryClient = new QueryClient({
  // The store may be on this very computer, so the browser's idea of being offline means nothing.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', staleTime: 10_000 },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onMutate: dismissError,
    onError(error, _input, _context, { options, meta }) {
      if (!options.onError && !meta?.showsError) notifyError(error);
    },
  }),
});

/** Refetches these queries, and those whose keys start with theirs. */
export async function invalidate(...queries: { queryKey: QueryKey }[]): Promise<void> {
  await Promise.all(queries.map(({ queryKey }) => queryClient.invalidateQueries({ queryKey })));
}
