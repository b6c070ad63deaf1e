import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  lacksPrivileges: (names: string) => ({
    en: `The database login lacks these privileges: ${names}.`,
    ru: `У пользователя базы нет этих привилегий: ${names}.`,
    uk: `Користувач бази не має цих привілеїв: ${names}.`,
  }),
  nothingSaved: (names: string) => ({
    en: `Saving, undo and commands that write need ${names}.`,
    ru: `Без ${names} не работают сохранение, изменяющие команды и отмена.`,
    uk: `Без ${names} не працюють збереження, команди зі змінами та скасування.`,
  }),
  noRehearsals: (names: string) => ({
    en: `Rehearsals, approvals and many imports need ${names}.`,
    ru: `Без ${names} не работают репетиции, одобрения и многие импорты.`,
    uk: `Без ${names} не працюють репетиції, схвалення та багато імпортів.`,
  }),
  triggersUnseen: (names: string) => ({
    en: `Without ${names}, Toolroom may not see the tables' triggers, whose changes cannot be undone.`,
    ru: `Без ${names} Toolroom может не увидеть триггеры таблиц, а их изменения не отменяются.`,
    uk: `Без ${names} Toolroom може не побачити тригери таблиць, а їхні зміни не скасовуються.`,
  }),
  noUpdates: (names: string) => ({
    en: `Without ${names}, Toolroom cannot make or update its own tables.`,
    ru: `Без ${names} Toolroom не может создавать и обновлять свои таблицы.`,
    uk: `Без ${names} Toolroom не може створювати й оновлювати свої таблиці.`,
  }),
  readOnly: {
    en: 'The database server is read-only, so nothing can be changed. If it is a replica, connect to the main server.',
    ru: 'Сервер базы работает только на чтение, поэтому ничего изменить нельзя. Если это реплика, подключитесь к основному серверу.',
    uk: 'Сервер бази працює лише на читання, тому нічого змінити не можна. Якщо це репліка, підключіться до основного сервера.',
  },
  fewConnections: (allowed: number, needed: number) => ({
    en: `The database login's connections are limited to ${allowed} (max_user_connections), and a command that writes takes ${needed}. Commands run one at a time. If the shop uses the same login, its pages may be refused meanwhile: have the limit raised, or give Toolroom a login of its own.`,
    ru: `Число соединений пользователя базы ограничено: ${allowed} (max_user_connections), а изменяющей команде нужно ${needed}. Команды выполняются по одной. Если магазин работает под тем же пользователем, его страницы могут в это время не открываться: поднимите предел или заведите для Toolroom отдельного пользователя.`,
    uk: `Кількість з’єднань користувача бази обмежено: ${allowed} (max_user_connections), а команді зі змінами потрібно ${needed}. Команди виконуються по одній. Якщо магазин працює під тим самим користувачем, його сторінки можуть у цей час не відкриватися: підніміть межу або створіть для Toolroom окремого користувача.`,
  }),
  tooFewConnections: (allowed: number, needed: number) => ({
    en: `The database login's connections are limited to ${allowed} (max_user_connections), and a command that writes takes ${needed}. Such commands fail until the limit is raised.`,
    ru: `Число соединений пользователя базы ограничено: ${allowed} (max_user_connections), а изменяющей команде нужно ${needed}. Такие команды не работают, пока предел не поднят.`,
    uk: `Кількість з’єднань користувача бази обмежено: ${allowed} (max_user_connections), а команді зі змінами потрібно ${needed}. Такі команди не працюють, доки межу не піднято.`,
  }),
  tablesNotReady: {
    en: "Toolroom's own tables are missing or out of date, and this login may not make them, so the store can only be browsed. Open it once with a login that may.",
    ru: 'Таблиц Toolroom нет или они устарели, а этот пользователь базы не может их создать, поэтому доступен только просмотр. Откройте магазин один раз с пользователем, который может.',
    uk: 'Таблиць Toolroom немає або вони застаріли, а цей користувач бази не може їх створити, тому доступний лише перегляд. Відкрийте магазин один раз із користувачем, який може.',
  },
  lacksTables: (tables: string) => ({
    en: `The database has no ${tables}, and this login may not make tables, so the store can only be browsed. Restore what is missing, or open the store once with a login that may.`,
    ru: `В базе нет ${tables}, а этот пользователь не может создавать таблицы, поэтому доступен только просмотр. Восстановите недостающее или откройте магазин один раз с пользователем, который может.`,
    uk: `У базі немає ${tables}, а цей користувач не може створювати таблиці, тому доступний лише перегляд. Відновіть те, чого бракує, або відкрийте магазин один раз із користувачем, який може.`,
  }),
  tablesGone: (tables: string) => ({
    en: `The database no longer has ${tables}. Restore what is missing, or open the store again to have it made empty.`,
    ru: `В базе больше нет ${tables}. Восстановите недостающее или откройте магазин заново, и оно будет создано пустым.`,
    uk: `У базі більше немає ${tables}. Відновіть те, чого бракує, або відкрийте магазин знову, і воно буде створене порожнім.`,
  }),
  tablesRemade: (tables: string) => ({
    en: `Toolroom found tables of its own missing, and made them again, empty: ${tables}. Check that your backups include every toolroom table.`,
    ru: `Toolroom не нашёл часть своих таблиц и создал их заново пустыми: ${tables}. Проверьте, что в резервные копии входят все таблицы toolroom.`,
    uk: `Toolroom не знайшов частину своїх таблиць і створив їх наново порожніми: ${tables}. Перевірте, що до резервних копій входять усі таблиці toolroom.`,
  }),
  guardsLost: {
    en: 'Guards were lost too, so agents were paused. Set the guards again before you let agents go on.',
    ru: 'Ограничения для агентов тоже потеряны, поэтому агенты были приостановлены. Задайте ограничения заново, прежде чем снять паузу.',
    uk: 'Обмеження для агентів теж утрачено, тому агентів було призупинено. Задайте обмеження наново, перш ніж зняти паузу.',
  },
} satisfies Wordings;
