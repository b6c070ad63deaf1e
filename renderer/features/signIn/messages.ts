import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('signIn', {
  title: { en: 'Sign in to Toolroom', ru: 'Вход в Toolroom', uk: 'Вхід до Toolroom' },
  way: { en: 'Way to sign in', ru: 'Способ входа', uk: 'Спосіб входу' },
  login: { en: 'Login', ru: 'Логин', uk: 'Логін' },
  password: { en: 'Password', ru: 'Пароль', uk: 'Пароль' },
  key: { en: 'Personal key', ru: 'Личный ключ', uk: 'Особистий ключ' },
  passwordHint: {
    en: 'The same as in the store’s own program.',
    ru: 'Тот же, что и в программе магазина.',
    uk: 'Той самий, що й у програмі магазину.',
  },
  keyHint: {
    en: 'It begins with trk_. The store’s owner issues your first one.',
    ru: 'Начинается с trk_. Первый ключ выдаёт владелец магазина.',
    uk: 'Починається з trk_. Перший ключ видає власник магазину.',
  },
  submit: { en: 'Sign in', ru: 'Войти', uk: 'Увійти' },
});
