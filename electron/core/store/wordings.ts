import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  folderIsCopy: {
    en: 'The database host is overridden, so this folder may be only a copy of the live one, and nothing is saved into it. If it is the live folder, say so in the store settings or with "toolroom settings --live-folder yes".',
    ru: 'Адрес базы переопределён, поэтому папка может быть лишь копией, и в неё ничего не сохраняется. Если она рабочая, укажите это в настройках магазина.',
    uk: 'Адресу бази перевизначено, тому тека може бути лише копією, і в неї нічого не зберігається. Якщо вона робоча, зазначте це в налаштуваннях магазину.',
  },
  noTables: (database: string | undefined, tables: string) => ({
    en: `The database ${database} has no ${tables}. Check MELBIS_DB_NICK in config.json, or add the tables with "toolroom init".`,
    ru: `В базе ${database} нет ${tables}. Проверьте MELBIS_DB_NICK в config.json или добавьте таблицы командой "toolroom init".`,
    uk: `У базі ${database} немає ${tables}. Перевірте MELBIS_DB_NICK у config.json або додайте таблиці командою "toolroom init".`,
  }),
  storeAlready: (prefix: string) => ({
    en: `This database holds a store already, with the prefix ${prefix}. Open that store's folder, or open it over SSH.`,
    ru: `В этой базе уже есть магазин с префиксом ${prefix}. Откройте его папку или откройте его по SSH.`,
    uk: `У цій базі вже є магазин із префіксом ${prefix}. Відкрийте його теку або відкрийте його через SSH.`,
  }),
  badSettingsFile: (file: string, cause: string) => ({
    en: `${file} cannot be read (${cause}). Repair or delete it.`,
    ru: `${file} не читается (${cause}). Исправьте или удалите его.`,
    uk: `${file} не читається (${cause}). Виправте або видаліть його.`,
  }),
  badSetting: (details: string) => ({
    en: `A setting of this store is out of range. Change it:\n${details}`,
    ru: `Настройка магазина вне допустимых пределов. Измените её:\n${details}`,
    uk: `Налаштування магазину поза допустимими межами. Змініть його:\n${details}`,
  }),
  newerToolroom: {
    en: 'A newer Toolroom has opened this store. Update Toolroom to open it here.',
    ru: 'Этот магазин открывали в более новом Toolroom. Обновите Toolroom.',
    uk: 'Цей магазин відкривали в новішому Toolroom. Оновіть Toolroom.',
  },
  stillMigrating: {
    en: "Another Toolroom is still updating this store's tables. Try again shortly.",
    ru: 'Другой Toolroom ещё обновляет таблицы магазина. Повторите чуть позже.',
    uk: 'Інший Toolroom ще оновлює таблиці магазину. Повторіть трохи згодом.',
  },
  notAStore: (folder: string) => ({
    en: `${folder} is not a store: it has no config.json. Choose the folder that holds config.json and units/, or make a store with "toolroom init" or "toolroom demo".`,
    ru: `${folder} — не магазин: там нет config.json. Выберите папку, в которой лежат config.json и units/.`,
    uk: `${folder} — не магазин: там немає config.json. Виберіть теку, у якій лежать config.json і units/.`,
  }),
  brokenJson: {
    en: 'it is not whole JSON',
    ru: 'в нём повреждён JSON',
    uk: 'у ньому пошкоджено JSON',
  },
  badConfig: (file: string, cause: Wording) => ({
    en: `${file} is not a store's configuration: ${cause.en}. Repair it and try again.`,
    ru: `${file} — не конфигурация магазина: ${cause.ru}. Исправьте файл и повторите.`,
    uk: `${file} — не конфігурація магазину: ${cause.uk}. Виправте файл і повторіть.`,
  }),
  badPort: (port: string | undefined) => ({
    en: `${port} is no port. Correct the database's host.`,
    ru: `Порта ${port} не бывает. Исправьте хост базы.`,
    uk: `Порту ${port} не буває. Виправте хост бази.`,
  }),
  badDatabaseUrl: (cause: string) => ({
    en: `The database address cannot be read (${cause}). Write it as mysql://USER:PASSWORD@HOST:PORT/NAME, with special characters percent-encoded.`,
    ru: `Адрес базы не читается (${cause}). Запишите его как mysql://USER:PASSWORD@HOST:PORT/NAME, закодировав особые символы через %.`,
    uk: `Адреса бази не читається (${cause}). Запишіть її як mysql://USER:PASSWORD@HOST:PORT/NAME, закодувавши особливі символи через %.`,
  }),
  badTimeZone: (zone: string) => ({
    en: `MELBIS_TIME_ZONE in config.json is [${zone}]. Name a zone such as Europe/Kyiv or UTC.`,
    ru: `В config.json MELBIS_TIME_ZONE равен [${zone}]. Укажите пояс вроде Europe/Kyiv или UTC.`,
    uk: `У config.json MELBIS_TIME_ZONE дорівнює [${zone}]. Укажіть пояс на зразок Europe/Kyiv або UTC.`,
  }),
} satisfies Wordings;
