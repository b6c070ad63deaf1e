import type { Wordings } from '../util/refusal.ts';

export const say = {
  proxyLimit: (url: string) => ({
    en: `A proxy at ${url} refused the request's size. Raise its limit.`,
    ru: `Прокси на ${url} не принял запрос такого размера. Увеличьте его лимит.`,
    uk: `Проксі на ${url} не прийняв запит такого розміру. Збільште його ліміт.`,
  }),
  notToolroom: (url: string, status: number) => ({
    en: `${url} answered with HTTP ${status}, and not as a Toolroom server. Check the address and that the server is running.`,
    ru: `${url} ответил HTTP ${status}, и это не сервер Toolroom. Проверьте адрес и запущен ли сервер.`,
    uk: `${url} відповів HTTP ${status}, і це не сервер Toolroom. Перевірте адресу й чи запущено сервер.`,
  }),
  tlsFailed: (url: string, cause: string) => ({
    en: `TLS to ${url} failed (${cause}). Check that the server speaks https there, with a certificate for this name. Name your own authority in NODE_EXTRA_CA_CERTS.`,
    ru: `Не удалось установить TLS с ${url} (${cause}). Проверьте, что сервер работает по https с сертификатом на это имя. Свой удостоверяющий центр укажите в NODE_EXTRA_CA_CERTS.`,
    uk: `Не вдалося встановити TLS із ${url} (${cause}). Перевірте, що сервер працює через https із сертифікатом на це ім’я. Свій центр сертифікації вкажіть у NODE_EXTRA_CA_CERTS.`,
  }),
  unreachable: (url: string, cause: string) => ({
    en: `Toolroom cannot reach ${url} (${cause}). Check the address and that the server is running.`,
    ru: `Нет связи с ${url} (${cause}). Проверьте адрес и запущен ли сервер.`,
    uk: `Немає зв’язку з ${url} (${cause}). Перевірте адресу й чи запущено сервер.`,
  }),
  lost: (url: string, cause: string) => ({
    en: `The connection to ${url} was lost (${cause}). If this was a change, check whether it was made before repeating it.`,
    ru: `Связь с ${url} потеряна (${cause}). Если это было изменение, перед повтором проверьте, не выполнено ли оно.`,
    uk: `Зв’язок із ${url} втрачено (${cause}). Якщо це була зміна, перед повтором перевірте, чи її не виконано.`,
  }),
} satisfies Wordings;
