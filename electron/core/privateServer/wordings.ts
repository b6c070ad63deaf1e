import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  foreignFolder: (folder: string) => ({
    en: `${folder} belongs to another user. Remove it and try again.`,
    ru: `${folder} принадлежит другому пользователю. Удалите эту папку и повторите.`,
    uk: `${folder} належить іншому користувачеві. Видаліть цю теку й повторіть.`,
  }),
  noServer: (names: string, command: string | undefined) => ({
    en: `The demo store needs MariaDB or MySQL on this computer, and ${names} was not found. Run: ${command}`,
    ru: `Демо-магазину нужна MariaDB или MySQL на этом компьютере (${names}). Выполните: ${command}`,
    uk: `Демо-магазину потрібна MariaDB або MySQL на цьому комп’ютері (${names}). Виконайте: ${command}`,
  }),
  noInstaller: (server: string) => ({
    en: `mariadb-install-db is not beside ${server}. Install MariaDB's server package whole.`,
    ru: `Рядом с ${server} нет mariadb-install-db. Установите серверный пакет MariaDB целиком.`,
    uk: `Поруч із ${server} немає mariadb-install-db. Установіть серверний пакет MariaDB повністю.`,
  }),
  serverDidNotStart: (cause: Wording) => ({
    en: `The demo's database server did not start: ${cause.en}.`,
    ru: `Сервер базы данных для демо не запустился: ${cause.ru}.`,
    uk: `Сервер бази даних для демо не запустився: ${cause.uk}.`,
  }),
  fixAndRetry: {
    en: 'Fix the cause and try again.',
    ru: 'Устраните причину и повторите.',
    uk: 'Усуньте причину й повторіть.',
  },
  confined: (server: string, command: string, installed: string) => ({
    en: `AppArmor may keep ${server} out of your own folders. Install a server for the demo with "${command}", and set TOOLROOM_MYSQLD to ${installed}.`,
    ru: `Возможно, AppArmor не пускает ${server} в ваши папки. Установите сервер для демо командой "${command}" и укажите ${installed} в TOOLROOM_MYSQLD.`,
    uk: `Можливо, AppArmor не пускає ${server} до ваших папок. Встановіть сервер для демо командою "${command}" і вкажіть ${installed} у TOOLROOM_MYSQLD.`,
  }),
  seeLog: (file: string) => ({
    en: `its log is ${file}`,
    ru: `подробности в ${file}`,
    uk: `подробиці в ${file}`,
  }),
} satisfies Wordings;
