import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('settings', {
  appearance: { en: 'Theme and language', ru: 'Тема и язык', uk: 'Тема й мова' },
  theme: { en: 'Theme', ru: 'Тема', uk: 'Тема' },
  language: { en: 'Language', ru: 'Язык', uk: 'Мова' },
  system: { en: 'Same as the system', ru: 'Как в системе', uk: 'Як у системі' },
  light: { en: 'Light', ru: 'Светлая', uk: 'Світла' },
  dark: { en: 'Dark', ru: 'Тёмная', uk: 'Темна' },
  title: { en: 'Store settings', ru: 'Настройки магазина', uk: 'Налаштування магазину' },
  scope: {
    en: 'These settings stay on this computer. The window, the command line and agents started here all use them.',
    ru: 'Эти настройки хранятся на этом компьютере. Их используют окно, командная строка и запущенные здесь агенты.',
    uk: 'Ці налаштування зберігаються на цьому комп’ютері. Їх використовують вікно, командний рядок і запущені тут агенти.',
  },
  cachingOn: {
    en: 'This store caches its pages, and the cache does not notice changes made through Toolroom. Name a command that clears it, or shoppers may see old data.',
    ru: 'Магазин кеширует страницы, а кеш не замечает изменений, сделанных через Toolroom. Укажите команду, которая его сбрасывает, иначе покупатели могут увидеть устаревшие данные.',
    uk: 'Магазин кешує сторінки, а кеш не помічає змін, зроблених через Toolroom. Укажіть команду, яка його скидає, інакше покупці можуть побачити застарілі дані.',
  },
  afterWrite: { en: 'After-write command', ru: 'Команда после записи', uk: 'Команда після запису' },
  afterWriteHint: {
    en: 'Runs in the store’s folder after a call changes tables. Their names are added as its last arguments. Leave it empty to run nothing.',
    ru: 'Выполняется в папке магазина после вызова, изменившего таблицы. Их имена добавляются последними аргументами. Оставьте пустой, чтобы ничего не запускать.',
    uk: 'Виконується в теці магазину після виклику, що змінив таблиці. Їхні назви додаються останніми аргументами. Залиште порожньою, щоб нічого не запускати.',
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
