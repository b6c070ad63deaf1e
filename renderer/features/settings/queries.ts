import { queryOptions } from '@tanstack/react-query';
import { host, hostOf } from '../../platform/api.ts';

export const settingsQuery = queryOptions({
  queryKey: ['settings'],
  queryFn: () => host('host.settings', {}),
  gcTime: 0,
});

export const saveSettings = hostOf('host.saveSettings');
