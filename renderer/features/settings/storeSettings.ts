import { create } from 'zustand';
import { OWNER_ID } from '../../../shared/access/rights.ts';
import type { Session } from '../../../shared/api/session.ts';
import { currentSession } from '../../model/session.ts';
import { queryClient } from '../../platform/queryClient.ts';
import { storefrontQuery } from './queries.ts';

export const useStoreSettingsDialog = create(() => ({ isOpen: false }));

export function showStoreSettings(): void {
  useStoreSettingsDialog.setState({ isOpen: true });
}

export function maySetUp({ actor, isDirect }: Session): boolean {
  return isDirect || actor.id === OWNER_ID;
}

/** Opens the settings where the storefront caches pages and its address is not known. */
export async function askForStorefront(): Promise<void> {
  if (!maySetUp(currentSession())) return;
  await queryClient.prefetchQuery(storefrontQuery);
  if (queryClient.getQueryData(storefrontQuery.queryKey)?.problem === 'noAddress') showStoreSettings();
}
