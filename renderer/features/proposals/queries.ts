import { queryOptions } from '@tanstack/react-query';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import { call } from '../../platform/api.ts';

export const changeSetQuery = ({ id, revision }: HeldRequest) =>
  queryOptions({
    queryKey: ['proposal', id, revision],
    queryFn: () => call('proposals.changeSet', { id, revision }),
    staleTime: Number.POSITIVE_INFINITY,
  });
