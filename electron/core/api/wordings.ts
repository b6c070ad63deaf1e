import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  badInput: (details: string) => ({
    en: `The request cannot be accepted:\n${details}`,
    ru: `Запрос не принят. Исправьте значения:\n${details}`,
    uk: `Запит не прийнято. Виправте значення:\n${details}`,
  }),
} satisfies Wordings;
