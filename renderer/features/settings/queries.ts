import { queryOptions } from '@tanstack/react-query';
import { activityQueries } from '../../model/queryGroups.ts';
import { call, callOf, host, hostOf } from '../../platform/api.ts';

export const settingsQuery = queryOptions({
  queryKey: ['settings'],
  queryFn: () => host('host.settings', {}),
  gcTime: 0,
});

export const saveSettings = hostOf('host.saveSettings');

/** Any write may leave the storefront behind, so it is asked again with the activity that writes outdate. */
export const storefrontQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'storefront'],
  queryFn: () => call('storefront.get', {}),
  refetchInterval: 15_000,
});

export const setStorefront = callOf('storefront.set');
