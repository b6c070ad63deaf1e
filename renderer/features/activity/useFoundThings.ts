import { useQuery } from '@tanstack/react-query';
import type { Choice } from '../../ui/choices.ts';
import { useSettled } from '../../ui/useSettled.ts';

type Found = { choices: Choice[] | undefined; isSearching: boolean; error: Error | null };

/** The things that a typed text finds. The shop's words are loaded at the first search, so that the window opens without them. */
export function useFoundThings(typed: string, isThorough = false): Found {
  const wanted = typed.trim().slice(0, 200);
  const text = useSettled(wanted);
  const { data, error } = useQuery({
    queryKey: ['foundThings', text, isThorough],
    queryFn: async ({ signal }) => (await import('./thingChoices.ts')).thingChoices(text, isThorough, signal),
    enabled: text !== '',
    gcTime: 0,
  });
  // What an earlier text found must not lie under the Enter key.
  const choices = text === wanted ? data : undefined;
  return { choices, isSearching: wanted !== '' && !choices && !error, error };
}
