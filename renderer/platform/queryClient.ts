import { MutationCache, QueryClient } from '@tanstack/react-query';
import { notifyError } from '../ui/notify.tsx';

export const queryClient = new QueryClient({
  // The store may be on this very computer, so the browser's idea of being offline means nothing.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', staleTime: 10_000 },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onError(error, _input, _context, { options, meta }) {
      if (!options.onError && !meta?.showsError) notifyError(error);
    },
  }),
});

/** Refetches these API families, such as `registry` or `people`, after a write. */
export async function invalidate(...families: string[]): Promise<void> {
  await Promise.all(families.map((family) => queryClient.invalidateQueries({ queryKey: [family] })));
}
