import type { Wordings } from '../../shared/util/refusal.ts';

export const say = {
  tooManyValues: (most: number) => ({
    en: `The request holds ${most} values or more. Send it in parts.`,
    ru: `В запросе ${most} значений или больше. Отправьте его по частям.`,
    uk: `У запиті ${most} значень або більше. Надішліть його частинами.`,
  }),
  tooLarge: (limit: string) => ({
    en: `The request is larger than ${limit}. Send it in parts.`,
    ru: `Запрос больше ${limit}. Отправьте его по частям.`,
    uk: `Запит перевищує ${limit}. Надішліть його частинами.`,
  }),
  wrongName: (host: string | undefined) => ({
    en: `This server does not answer to the name [${host}]. Use the address that it printed.`,
    ru: `Сервер не отвечает на имя [${host}]. Используйте адрес, который он напечатал.`,
    uk: `Сервер не відповідає на ім’я [${host}]. Використайте адресу, яку він надрукував.`,
  }),
  foreignPage: (origin: string, host: string | undefined) => ({
    en: `A page from ${origin} may not call ${host}. Behind a proxy, pass the Host header on unchanged.`,
    ru: `Страница с ${origin} не может обращаться к ${host}. Прокси должен передавать заголовок Host без изменений.`,
    uk: `Сторінка з ${origin} не може звертатися до ${host}. Проксі має передавати заголовок Host без змін.`,
  }),
} satisfies Wordings;
