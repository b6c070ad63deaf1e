import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  readKey: {
    en: 'This key only reads. Sign in with a password or a full key.',
    ru: 'Этот ключ только читает. Войдите с паролем или с полным ключом.',
    uk: 'Цей ключ лише читає. Увійдіть із паролем або з повним ключем.',
    agent: 'ACCESS_DENIED: this key only reads. Ask the person for a key of the scope agent.',
  },
} satisfies Wordings;
