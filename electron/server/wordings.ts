import type { Wordings } from '../../shared/util/refusal.ts';

export const say = {
  stopping: {
    en: 'The server is stopping, and did nothing. Try again.',
    ru: 'Сервер останавливается и ничего не выполнил. Повторите.',
    uk: 'Сервер зупиняється й нічого не виконав. Повторіть.',
  },
  busy: {
    en: 'The server is busy, and did nothing. Send fewer requests at once, and try again.',
    ru: 'Сервер занят и ничего не выполнил. Отправляйте меньше запросов одновременно и повторите.',
    uk: 'Сервер зайнятий і нічого не виконав. Надсилайте менше запитів одночасно й повторіть.',
  },
  signInFirst: {
    en: 'Sign in first, with your password or your personal key.',
    ru: 'Сначала войдите с паролем или личным ключом.',
    uk: 'Спершу увійдіть із паролем або особистим ключем.',
  },
  unknownProxy: {
    en: 'This request came through a proxy that the server does not know. Start it with --proxy.',
    ru: 'Запрос пришёл через прокси, о котором сервер не знает. Запустите сервер с --proxy.',
    uk: 'Запит надійшов через проксі, про який сервер не знає. Запустіть сервер із --proxy.',
  },
  notEncrypted: {
    en: 'This request reached the proxy unencrypted. Use its https address.',
    ru: 'Запрос дошёл до прокси без шифрования. Используйте его адрес с https.',
    uk: 'Запит дійшов до проксі без шифрування. Використайте його адресу з https.',
  },
} satisfies Wordings;
