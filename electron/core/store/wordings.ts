import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  tableInWork: (table: string, login: string, since: string) => ({
    en: `The table ${table} is in work right now, and nothing was written: ${login} has held it since ${since}. Try again when they have finished.`,
    ru: `Таблица ${table} сейчас в работе, ничего не записано: её держит ${login} с ${since}. Повторите, когда она освободится.`,
    uk: `Таблиця ${table} зараз у роботі, нічого не записано: її тримає ${login} з ${since}. Повторіть, коли вона звільниться.`,
  }),
  noVersion: (name: string, id: string) => ({
    en: `units/${name} has no version ${id}. Open its list of versions again.`,
    ru: `У units/${name} нет версии ${id}. Откройте список версий заново.`,
    uk: `units/${name} не має версії ${id}. Відкрийте список версій знову.`,
  }),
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
  columnIsNarrow: (column: string, character: string) => ({
    en: `The column ${column} is utf8mb3 and cannot keep ${character}. Leave it out, or convert the table to utf8mb4.`,
    ru: `Столбец ${column} в utf8mb3 и не может хранить ${character}. Уберите символ или переведите таблицу в utf8mb4.`,
    uk: `Стовпець ${column} в utf8mb3 і не може зберігати ${character}. Приберіть символ або переведіть таблицю в utf8mb4.`,
  }),
  columnIsShort: (column: string, most: number, length: number) => ({
    en: `The column ${column} takes ${most} characters, and this has ${length}. Shorten it.`,
    ru: `Наибольшая длина столбца ${column} — ${most}, а здесь ${length}. Сократите текст.`,
    uk: `Найбільша довжина стовпця ${column} — ${most}, а тут ${length}. Скоротіть текст.`,
  }),
  tableDamaged: (table: string) => ({
    en: `The table ${table} was damaged when the database stopped, and REPAIR TABLE did not mend it. Restore it from a backup of the database.`,
    ru: `Таблица ${table} повредилась при остановке базы, и REPAIR TABLE не помог. Восстановите её из резервной копии базы.`,
    uk: `Таблиця ${table} пошкодилася під час зупинки бази, і REPAIR TABLE не допоміг. Відновіть її з резервної копії бази.`,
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
  browseOnly: {
    en: "This database login may not create Toolroom's own tables, so the store can only be browsed. Open it once with a login that may.",
    ru: 'Этот пользователь базы не может создать таблицы Toolroom, поэтому доступен только просмотр. Откройте магазин один раз с пользователем, который может.',
    uk: 'Цей користувач бази не може створити таблиці Toolroom, тому доступний лише перегляд. Відкрийте магазин один раз із користувачем, який може.',
  },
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
  noCounter: (table: string) => ({
    en: `The table [${table}] has no id counter. Add its row to the generator table.`,
    ru: `У таблицы [${table}] нет счётчика id. Добавьте её строку в таблицу generator.`,
    uk: `Таблиця [${table}] не має лічильника id. Додайте її рядок до таблиці generator.`,
  }),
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
  badUnitName: (name: string) => ({
    en: `[${name}] is not a file of units/. Use letters, digits and _, then .php or .json.`,
    ru: `[${name}] не может быть файлом в units/. Используйте латинские буквы, цифры и _, затем .php или .json.`,
    uk: `[${name}] не може бути файлом у units/. Використайте латинські літери, цифри та _, потім .php або .json.`,
  }),
  unitTooLarge: (name: string, limit: string) => ({
    en: `units/${name} is over ${limit}. Split it into libraries.`,
    ru: `units/${name} больше ${limit}. Разбейте его на библиотеки.`,
    uk: `units/${name} перевищує ${limit}. Розбийте його на бібліотеки.`,
  }),
  unitHasWideCharacter: (name: string, line: number, character: string, escaped: string) => ({
    en: `units/${name} was not saved: line ${line} has ${character}, which the store's table of versions cannot keep. Write it as "${escaped}", or convert user_file_version to utf8mb4.`,
    ru: `units/${name} не сохранён: в строке ${line} есть ${character}, а таблица версий не может его хранить. Запишите его как "${escaped}" или переведите user_file_version в utf8mb4.`,
    uk: `units/${name} не збережено: у рядку ${line} є ${character}, а таблиця версій не може його зберігати. Запишіть його як "${escaped}" або переведіть user_file_version в utf8mb4.`,
  }),
} satisfies Wordings;
