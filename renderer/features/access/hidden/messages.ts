import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('hiddenColumns', {
  hint: {
    en: 'SQL reads ••• in place of a ticked column, and cannot write to it. Your own commands are not affected.',
    ru: 'Вместо отмеченного столбца SQL получает ••• и не может в него писать. На ваши команды это не влияет.',
    uk: 'Замість позначеного стовпця SQL отримує ••• і не може в нього писати. На ваші команди це не впливає.',
  },
  guessed: {
    en: 'Toolroom goes by the columns’ names, so look through the open ones once. Changes are saved at once.',
    ru: 'Toolroom судит по названиям столбцов, поэтому один раз просмотрите открытые. Изменения сохраняются сразу.',
    uk: 'Toolroom зважає на назви стовпців, тому один раз перегляньте відкриті. Зміни зберігаються одразу.',
  },
  find: { en: 'Find a table or column', ru: 'Найти таблицу или столбец', uk: 'Знайти таблицю або стовпець' },
  showOpen: { en: 'Show open columns too', ru: 'Показывать и открытые', uk: 'Показувати й відкриті' },
  list: { en: 'Hidden columns', ru: 'Скрытые столбцы', uk: 'Приховані стовпці' },
  noMatch: {
    en: 'No table or column has that name',
    ru: 'Нет таблицы или столбца с таким названием',
    uk: 'Немає таблиці чи стовпця з такою назвою',
  },
  wholeTable: { en: 'The whole table', ru: 'Вся таблица', uk: 'Уся таблиця' },
  'why.secret': { en: 'A secret. Always hidden', ru: 'Секрет. Скрыт всегда', uk: 'Секрет. Прихований завжди' },
  'why.setting': {
    en: 'Settings may hold secrets. Always hidden',
    ru: 'В настройках бывают секреты. Скрыт всегда',
    uk: 'У налаштуваннях бувають секрети. Прихований завжди',
  },
  'why.personal': {
    en: 'May hold personal data',
    ru: 'Может содержать личные данные',
    uk: 'Може містити особисті дані',
  },
  'why.chosen': { en: 'Hidden by choice', ru: 'Скрыт вручную', uk: 'Приховано вручну' },
  'why.derived': {
    en: 'Computed from a hidden column',
    ru: 'Вычисляется из скрытого столбца',
    uk: 'Обчислюється з прихованого стовпця',
  },
  'why.opened': {
    en: 'Opened, though it may hold personal data',
    ru: 'Открыт, хотя может содержать личные данные',
    uk: 'Відкрито, хоча може містити особисті дані',
  },
  'why.own': {
    en: 'Toolroom’s own, notes or the repository',
    ru: 'Данные Toolroom, заметки или репозиторий',
    uk: 'Дані Toolroom, нотатки або репозиторій',
  },
  'why.key': { en: 'Its key is a hidden column', ru: 'Её ключ — скрытый столбец', uk: 'Її ключ — прихований стовпець' },
  'why.view': {
    en: 'A view could show hidden columns',
    ru: 'Представление может показать скрытые столбцы',
    uk: 'Подання може показати приховані стовпці',
  },
  openTitle: { en: 'Open {{name}}?', ru: 'Открыть {{name}}?', uk: 'Відкрити {{name}}?' },
  openBody: {
    en: 'It may hold personal data. Every agent that may use SQL could then read it, and pass it to its AI provider.',
    ru: 'В нём могут быть личные данные. Любой агент с правом на SQL сможет прочитать их и передать своему поставщику ИИ.',
    uk: 'У ньому можуть бути особисті дані. Будь-який агент із правом на SQL зможе прочитати їх і передати своєму постачальникові ШІ.',
  },
  open: { en: 'Open it', ru: 'Открыть', uk: 'Відкрити' },
  nowHidden: {
    en: '{{name}} is now hidden from SQL.',
    ru: 'Столбец {{name}} теперь скрыт от SQL.',
    uk: 'Стовпець {{name}} тепер приховано від SQL.',
  },
  nowOpen: {
    en: '{{name}} is now open to SQL.',
    ru: 'Столбец {{name}} теперь открыт для SQL.',
    uk: 'Стовпець {{name}} тепер відкрито для SQL.',
  },
});
