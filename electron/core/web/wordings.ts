import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  badHost: (text: string) => ({
    en: `[${text}] is not a host. Give a name or an IP address, with a port if it needs one, such as api.example.com or 192.168.1.5:8080.`,
    ru: `[${text}] — не имя сервера. Укажите имя или IP-адрес и, если нужно, порт, например api.example.com или 192.168.1.5:8080.`,
    uk: `[${text}] — не ім’я сервера. Укажіть ім’я або IP-адресу і, якщо треба, порт, наприклад api.example.com або 192.168.1.5:8080.`,
  }),
  noTool: (unit: string, hint: string) => ({
    en: `There is no saved tool ${unit}. Save it first.`,
    ru: `Сохранённого инструмента ${unit} нет. Сначала сохраните его.`,
    uk: `Збереженого інструмента ${unit} немає. Спершу збережіть його.`,
    agent: `There is no tool ${unit} - ${hint}name a saved one by its module.`,
  }),
  notListed: (unit: string, host: string) => ({
    en: `${host} is not among the hosts of ${unit}. Look at the list again.`,
    ru: `${host} нет среди серверов инструмента ${unit}. Посмотрите список ещё раз.`,
    uk: `${host} немає серед серверів інструмента ${unit}. Перегляньте список ще раз.`,
  }),
  notAllowed: (unit: string, host: string) => ({
    en: `${unit} may not reach ${host}. The owner allows that under Access, Web.`,
    ru: `Инструменту ${unit} нельзя обращаться к ${host}. Владелец разрешает это в разделе «Доступ», на вкладке «Интернет».`,
    uk: `Інструменту ${unit} не можна звертатися до ${host}. Власник дозволяє це в розділі «Доступ», на вкладці «Інтернет».`,
    agent: `${unit} may not reach ${host}. The owner allows that in Toolroom under Access, or with "toolroom web allow ${unit} ${host}"`,
  }),
  notFetched: (host: string, cause: string) => ({
    en: `The file could not be fetched from ${host} (${cause}). Check its address, or try later.`,
    ru: `Не удалось получить файл с ${host} (${cause}). Проверьте адрес или повторите позже.`,
    uk: `Не вдалося отримати файл із ${host} (${cause}). Перевірте адресу або повторіть пізніше.`,
  }),
} satisfies Wordings;
