import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  listTooLong: (most: number) => ({
    en: `A list holds ${most} entries at most. Send it in parts.`,
    ru: `В списке может быть не больше ${most} элементов. Отправьте его по частям.`,
    uk: `У списку може бути не більше ${most} елементів. Надішліть його частинами.`,
  }),
  noMethod: (method: string) => ({
    en: `There is no method [${method}]. Update Toolroom on both ends.`,
    ru: `Метода [${method}] нет. Обновите Toolroom на обеих сторонах.`,
    uk: `Методу [${method}] немає. Оновіть Toolroom з обох боків.`,
  }),
  agentKey: {
    en: "This is an agent's key, which opens only MCP. Sign in with a password or a full key.",
    ru: 'Это ключ агента: он открывает только MCP. Войдите с паролем или с полным ключом.',
    uk: 'Це ключ агента: він відкриває лише MCP. Увійдіть із паролем або з повним ключем.',
    agent: "ACCESS_DENIED: an agent's key reaches only what MCP offers. A person must do this.",
  },
  badInput: (details: string) => ({
    en: `The request cannot be accepted:\n${details}`,
    ru: `Запрос не принят. Исправьте значения:\n${details}`,
    uk: `Запит не прийнято. Виправте значення:\n${details}`,
  }),
} satisfies Wordings;
