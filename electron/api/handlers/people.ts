import type { peopleApi } from '../../../shared/api/people.ts';
import type { Handlers } from '../context.ts';

export const peopleHandlers: Handlers<typeof peopleApi> = {};
