import { queryOptions } from '@tanstack/react-query';
import { call } from '../api.ts';

export const peopleQuery = queryOptions({ queryKey: ['people'], queryFn: () => call('people.get', {}) });
