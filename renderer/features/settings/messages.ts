import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('settings', {
  appearance: { en: 'Theme and language', ru: 'Тема и язык', uk: 'Тема й мова' },
  theme: { en: 'Theme', ru: 'Тема', uk: 'Тема' },
  language: { en: 'Language', ru: 'Язык', uk: 'Мова' },
  system: { en: 'Same as the system', ru: 'Как в системе', uk: 'Як у системі' },
  light: { en: 'Light', ru: 'Светлая', uk: 'Світла' },
  dark: { en: 'Dark', ru: 'Тёмная', uk: 'Темна' },
  title: { en: 'Store settings', ru: 'Настройки магазина', uk: 'Налаштування магазину' },
  address: { en: 'Storefront address', ru: 'Адрес витрины', uk: 'Адреса вітрини' },
  addressHint: {
    en: 'Its cache is refreshed after each write. Type off for none.',
    ru: 'Её кеш обновляется после каждой записи. Введите off, чтобы отключить.',
    uk: 'Її кеш оновлюється після кожного запису. Введіть off, щоб вимкнути.',
  },
  addressNeeded: { en: 'Storefront address needed', ru: 'Нужен адрес витрины', uk: 'Потрібна адреса вітрини' },
  stale: { en: 'Storefront not refreshed', ru: 'Витрина не обновлена', uk: 'Вітрину не оновлено' },
  waitingTables: {
    en: 'Changed tables: {{tables}}.',
    ru: 'Изменённые таблицы: {{tables}}.',
    uk: 'Змінені таблиці: {{tables}}.',
  },
  noAddress: {
    en: 'The storefront caches its pages, and its address is not known.',
    ru: 'Витрина кеширует страницы, а её адрес неизвестен.',
    uk: 'Вітрина кешує сторінки, а її адреса невідома.',
  },
  unreachable: {
    en: 'The storefront does not answer. Toolroom keeps trying.',
    ru: 'Витрина не отвечает. Toolroom повторяет попытки.',
    uk: 'Вітрина не відповідає. Toolroom повторює спроби.',
  },
  notInstalled: {
    en: 'Toolroom cannot write its refresh module into the live units folder.',
    ru: 'Toolroom не может записать модуль обновления в рабочую папку units.',
    uk: 'Toolroom не може записати модуль оновлення до робочої теки units.',
  },
  wrongAnswer: {
    en: 'Another page answered: the shop is locked, or the address is wrong.',
    ru: 'Ответила другая страница: магазин закрыт или адрес неверен.',
    uk: 'Відповіла інша сторінка: магазин закрито або адреса хибна.',
  },
  otherStore: {
    en: 'The address leads to a copy of the store, or to a cache.',
    ru: 'Адрес ведёт к копии магазина или к кешу.',
    uk: 'Адреса веде до копії магазину або до кешу.',
  },
  scope: {
    en: 'The rest stays on the computer that runs the modules, for its window, command line and agents.',
    ru: 'Остальное хранится на компьютере, где выполняются модули: для его окна, командной строки и агентов.',
    uk: 'Решта зберігається на комп’ютері, де виконуються модулі: для його вікна, командного рядка й агентів.',
  },
  afterWrite: { en: 'After-write command', ru: 'Команда после записи', uk: 'Команда після запису' },
  afterWriteHint: {
    en: 'For other caches. Runs in the store’s folder after a call changes tables. Their names are added as its last arguments.',
    ru: 'Для других кешей. Выполняется в папке магазина после вызова, изменившего таблицы. Их имена добавляются последними аргументами.',
    uk: 'Для інших кешів. Виконується в теці магазину після виклику, що змінив таблиці. Їхні назви додаються останніми аргументами.',
  },
  liveFolder: {
    en: 'This is the store’s live folder',
    ru: 'Это рабочая папка магазина',
    uk: 'Це робоча тека магазину',
  },
  liveFolderHint: {
    en: 'The database host is overridden, so the folder may be only a copy. Modules and attachments are saved only into the live one.',
    ru: 'Адрес базы переопределён, поэтому папка может быть лишь копией. Модули и вложения сохраняются только в рабочую папку.',
    uk: 'Адресу бази перевизначено, тому тека може бути лише копією. Модулі та вкладення зберігаються лише в робочу теку.',
  },
  timeLimit: {
    en: 'Time limit of a call, seconds',
    ru: 'Лимит времени вызова, секунды',
    uk: 'Ліміт часу виклику, секунди',
  },
  memoryLimit: { en: 'Memory limit of a call, MB', ru: 'Лимит памяти вызова, МБ', uk: 'Ліміт пам’яті виклику, МБ' },
  range: { en: 'From {{min}} to {{max}}', ru: 'От {{min}} до {{max}}', uk: 'Від {{min}} до {{max}}' },
  later: { en: 'Ask me later', ru: 'Спросить позже', uk: 'Запитати пізніше' },
  saved: { en: 'Settings saved', ru: 'Настройки сохранены', uk: 'Налаштування збережено' },
});
