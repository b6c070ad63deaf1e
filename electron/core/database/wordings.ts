import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  diskFull: {
    en: 'The disk is full. Free some space and try again.',
    ru: 'Диск заполнен. Освободите место и повторите.',
    uk: 'Диск заповнено. Звільніть місце й повторіть.',
  },
  quotaUsedUp: {
    en: 'The disk quota is used up. Free some space and try again.',
    ru: 'Дисковая квота исчерпана. Освободите место и повторите.',
    uk: 'Дискову квоту вичерпано. Звільніть місце й повторіть.',
  },
  fileRefused: {
    en: "Access to a file was refused. Check the folder's owner and permissions.",
    ru: 'Нет доступа к файлу. Проверьте владельца и права папки.',
    uk: 'Немає доступу до файлу. Перевірте власника та права теки.',
  },
  fileInUse: {
    en: 'Another program, such as a virus scanner, is holding a file. Close it or wait, and try again.',
    ru: 'Файл занят другой программой, например антивирусом. Закройте её или подождите и повторите.',
    uk: 'Файл зайнятий іншою програмою, наприклад антивірусом. Закрийте її або зачекайте й повторіть.',
  },
  diskReadOnly: {
    en: 'The disk is read-only. Choose another place.',
    ru: 'Диск доступен только для чтения. Выберите другое место.',
    uk: 'Диск доступний лише для читання. Виберіть інше місце.',
  },
  isFolder: {
    en: 'A folder stands where a file is expected. Name a file.',
    ru: 'Вместо файла указана папка. Укажите файл.',
    uk: 'Замість файлу вказано теку. Укажіть файл.',
  },
  isFile: {
    en: 'A file stands where a folder is expected. Check the path.',
    ru: 'Вместо папки указан файл. Проверьте путь.',
    uk: 'Замість теки вказано файл. Перевірте шлях.',
  },
  noFile: {
    en: 'A file or folder does not exist. Check the path.',
    ru: 'Файла или папки не существует. Проверьте путь.',
    uk: 'Файлу або теки не існує. Перевірте шлях.',
  },
  unexpected: (entry: string, file: string) => ({
    en: `Toolroom met an unexpected error. See entry ${entry} in ${file}.`,
    ru: `В Toolroom произошла непредвиденная ошибка. См. запись ${entry} в ${file}.`,
    uk: `У Toolroom сталася неочікувана помилка. Див. запис ${entry} у ${file}.`,
  }),
  tableDamaged: (table: string) => ({
    en: `The table ${table} was damaged when the database stopped, and REPAIR TABLE did not mend it. Restore it from a backup of the database.`,
    ru: `Таблица ${table} повредилась при остановке базы, и REPAIR TABLE не помог. Восстановите её из резервной копии базы.`,
    uk: `Таблиця ${table} пошкодилася під час зупинки бази, і REPAIR TABLE не допоміг. Відновіть її з резервної копії бази.`,
  }),
  browseOnly: {
    en: "This database login may not create Toolroom's own tables, so the store can only be browsed. Open it once with a login that may.",
    ru: 'Этот пользователь базы не может создать таблицы Toolroom, поэтому доступен только просмотр. Откройте магазин один раз с пользователем, который может.',
    uk: 'Цей користувач бази не може створити таблиці Toolroom, тому доступний лише перегляд. Відкрийте магазин один раз із користувачем, який може.',
  },
  wrongPassword: (cause: string) => ({
    en: `The database refused the user name or password (${cause}). Check both and try again.`,
    ru: `База не приняла имя пользователя или пароль (${cause}). Проверьте их и повторите.`,
    uk: `База не прийняла ім’я користувача або пароль (${cause}). Перевірте їх і повторіть.`,
  }),
  noDatabase: (cause: string) => ({
    en: `${cause}. Check the database's name.`,
    ru: `Такой базы нет (${cause}). Проверьте её имя.`,
    uk: `Такої бази немає (${cause}). Перевірте її назву.`,
  }),
  noDatabaseForLogin: (cause: string) => ({
    en: `There is no such database, or this login may not use it (${cause}). Check the database's name first.`,
    ru: `Такой базы нет, или она недоступна этому пользователю (${cause}). Сначала проверьте её имя.`,
    uk: `Такої бази немає, або вона недоступна цьому користувачеві (${cause}). Спершу перевірте її назву.`,
  }),
  lockedTooLong: {
    en: 'Another program has kept a table locked for too long. Try again shortly.',
    ru: 'Другая программа слишком долго держит таблицу. Повторите чуть позже.',
    uk: 'Інша програма надто довго тримає таблицю. Повторіть трохи згодом.',
  },
  textTooLong: (cause: string) => ({
    en: `A text is too long for the store's table (${cause}). Shorten it.`,
    ru: `Текст не помещается в таблицу магазина (${cause}). Сократите его.`,
    uk: `Текст не вміщується в таблицю магазину (${cause}). Скоротіть його.`,
  }),
  wideCharacter: (cause: string) => ({
    en: `The store's table cannot keep a character of this text, such as an emoji (${cause}). Leave it out, or convert the table to utf8mb4.`,
    ru: `Таблица магазина не может хранить один из символов, например эмодзи (${cause}). Уберите его или переведите таблицу в utf8mb4.`,
    uk: `Таблиця магазину не може зберігати один із символів, наприклад емодзі (${cause}). Приберіть його або переведіть таблицю в utf8mb4.`,
  }),
  loginMayNot: (cause: string) => ({
    en: `The database login may not do this (${cause}). Use a login that may.`,
    ru: `Этому пользователю базы такое не разрешено (${cause}). Возьмите пользователя, которому разрешено.`,
    uk: `Цьому користувачеві бази таке не дозволено (${cause}). Візьміть користувача, якому дозволено.`,
  }),
  lacksPrivilege: (privilege: string) => ({
    en: `The database login lacks the ${privilege} privilege. Ask the host to grant it; "toolroom check" prints the statement.`,
    ru: `У пользователя базы нет привилегии ${privilege}. Попросите хостинг выдать её; нужный запрос печатает "toolroom check".`,
    uk: `Користувач бази не має привілею ${privilege}. Попросіть хостинг надати його; потрібний запит друкує "toolroom check".`,
  }),
  noConnectionLeft: (cause: string) => ({
    en: `The database has no connection left for this login (${cause}). Close other windows and agents on this store, or ask the host to raise the limit.`,
    ru: `У базы не осталось соединений для этого пользователя (${cause}). Закройте другие окна и агентов этого магазина или попросите хостинг поднять предел.`,
    uk: `У бази не лишилося з’єднань для цього користувача (${cause}). Закрийте інші вікна й агентів цього магазину або попросіть хостинг підняти межу.`,
  }),
  hourlyLimit: (cause: string) => ({
    en: `The database login has used up what it may do in an hour (${cause}). Wait, or ask the host to raise the limit.`,
    ru: `Пользователь базы исчерпал часовой предел (${cause}). Подождите или попросите хостинг поднять его.`,
    uk: `Користувач бази вичерпав годинну межу (${cause}). Зачекайте або попросіть хостинг підняти її.`,
  }),
  ownTableGone: (cause: string) => ({
    en: `One of Toolroom's own tables is gone (${cause}). Restore it, or open the store again to have it made empty.`,
    ru: `Пропала одна из таблиц Toolroom (${cause}). Восстановите её или откройте магазин заново, и она будет создана пустой.`,
    uk: `Зникла одна з таблиць Toolroom (${cause}). Відновіть її або відкрийте магазин знову, і її буде створено порожньою.`,
  }),
  unknownHost: (cause: string) => ({
    en: `The database's host name is unknown here (${cause}). If it is a name inside the shop's own network, override the host or connect to a Toolroom server.`,
    ru: `Имя хоста базы здесь неизвестно (${cause}). Если оно из внутренней сети магазина, откройте магазин по SSH или переопределите хост.`,
    uk: `Ім’я хоста бази тут невідоме (${cause}). Якщо воно з внутрішньої мережі магазину, відкрийте магазин через SSH або перевизначте хост.`,
  }),
  tlsFailed: (cause: string) => ({
    en: `TLS to the database failed (${cause}). Check the host name and the certificate.`,
    ru: `Не удалось установить TLS с базой (${cause}). Проверьте имя хоста и сертификат.`,
    uk: `Не вдалося встановити TLS із базою (${cause}). Перевірте ім’я хоста й сертифікат.`,
  }),
  notAnswering: (cause: string) => ({
    en: `The database is not answering (${cause}). Check that it is running and reachable, then try again.`,
    ru: `База не отвечает (${cause}). Проверьте, что она запущена и доступна, и повторите.`,
    uk: `База не відповідає (${cause}). Перевірте, що вона запущена й доступна, і повторіть.`,
  }),
  wentSilent: {
    en: 'The connection to the database went silent. Check the network, then try again.',
    ru: 'База перестала отвечать. Проверьте сеть и повторите.',
    uk: 'База перестала відповідати. Перевірте мережу й повторіть.',
  },
  tookTooLong: {
    en: 'The database took too long over a statement. Try again later.',
    ru: 'База слишком долго выполняла запрос. Повторите позже.',
    uk: 'База надто довго виконувала запит. Повторіть пізніше.',
  },
  connectionsInUse: {
    en: "All of Toolroom's connections to the database are in use. Try again shortly.",
    ru: 'Все соединения Toolroom с базой заняты. Повторите чуть позже.',
    uk: 'Усі з’єднання Toolroom із базою зайняті. Повторіть трохи згодом.',
  },
  closed: {
    en: 'The store has been closed. Open it again.',
    ru: 'Магазин закрыт. Откройте его снова.',
    uk: 'Магазин закрито. Відкрийте його знову.',
  },
} satisfies Wordings;
