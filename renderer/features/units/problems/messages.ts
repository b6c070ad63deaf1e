import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('problems', {
  title: { en: 'Problems', ru: 'Проблемы', uk: 'Проблеми' },
  show: { en: 'Show problems', ru: 'Показать проблемы', uk: 'Показати проблеми' },
  none: { en: 'No problems', ru: 'Проблем нет', uk: 'Проблем немає' },
  noneHint: {
    en: 'Commands, fields, modules and libraries are checked against each other as you type.',
    ru: 'Команды, поля, модули и библиотеки сверяются друг с другом по мере ввода.',
    uk: 'Команди, поля, модулі та бібліотеки звіряються між собою під час введення.',
  },
  notChecked: { en: 'Check failed', ru: 'Проверка не удалась', uk: 'Перевірка не вдалася' },
  scope: {
    en: 'Unsaved changes included. An error would fail a call.',
    ru: 'С учётом несохранённых изменений. Ошибка сорвёт вызов.',
    uk: 'З урахуванням незбережених змін. Помилка зірве виклик.',
  },
  registryOnly: {
    en: 'Only the registry is checked, since you may not read modules.',
    ru: 'Проверяется только реестр: у вас нет права читать модули.',
    uk: 'Перевіряється лише реєстр: у вас немає права читати модулі.',
  },
  filter: { en: 'Filter problems', ru: 'Фильтр проблем', uk: 'Фільтр проблем' },
  noMatch: { en: 'No problem matches', ru: 'Ничего не найдено', uk: 'Нічого не знайдено' },
  error: { en: 'Error', ru: 'Ошибка', uk: 'Помилка' },
  warning: { en: 'Warning', ru: 'Предупреждение', uk: 'Попередження' },
  line: { en: 'line {{line}}', ru: 'строка {{line}}', uk: 'рядок {{line}}' },
  errors: {
    en: { one: '{{count}} error', other: '{{count}} errors' },
    ru: { one: '{{count}} ошибка', few: '{{count}} ошибки', many: '{{count}} ошибок' },
    uk: { one: '{{count}} помилка', few: '{{count}} помилки', many: '{{count}} помилок' },
  },
  warnings: {
    en: { one: '{{count}} warning', other: '{{count}} warnings' },
    ru: { one: '{{count}} предупреждение', few: '{{count}} предупреждения', many: '{{count}} предупреждений' },
    uk: { one: '{{count}} попередження', few: '{{count}} попередження', many: '{{count}} попереджень' },
  },
  unsavedModules: {
    en: { one: '{{count}} unsaved module', other: '{{count}} unsaved modules' },
    ru: {
      one: '{{count}} несохранённый модуль',
      few: '{{count}} несохранённых модуля',
      many: '{{count}} несохранённых модулей',
    },
    uk: {
      one: '{{count}} незбережений модуль',
      few: '{{count}} незбережені модулі',
      many: '{{count}} незбережених модулів',
    },
  },
});
