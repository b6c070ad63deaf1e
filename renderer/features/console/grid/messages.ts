import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('consoleGrid', {
  filter: { en: 'Filter rows', ru: 'Фильтр строк', uk: 'Фільтр рядків' },
  arranging: { en: 'Arranging the rows', ru: 'Строки упорядочиваются', uk: 'Рядки впорядковуються' },
  partOf: { en: '{{shown}} of {{all}}', ru: '{{shown}} из {{all}}', uk: '{{shown}} з {{all}}' },
  copyRows: { en: 'Copy these rows', ru: 'Копировать эти строки', uk: 'Копіювати ці рядки' },
  saveCsv: { en: 'Save these rows as CSV', ru: 'Сохранить эти строки в CSV', uk: 'Зберегти ці рядки в CSV' },
  saveXlsx: {
    en: 'Save these rows for Excel',
    ru: 'Сохранить эти строки для Excel',
    uk: 'Зберегти ці рядки для Excel',
  },
  notForXlsx: {
    en: 'Excel takes 1,048,576 rows, and 32,767 characters in a cell. Save these rows as CSV.',
    ru: 'Excel вмещает 1 048 576 строк и 32 767 знаков в ячейке. Сохраните эти строки в CSV.',
    uk: 'Excel вміщує 1 048 576 рядків і 32 767 знаків у клітинці. Збережіть ці рядки в CSV.',
  },
  cellValue: { en: 'The chosen cell', ru: 'Выбранная ячейка', uk: 'Вибрана клітинка' },
  cannotArrange: {
    en: 'The window could not go through all of this table. Ask the command for fewer rows.',
    ru: 'Окну не удалось обработать всю таблицу. Запросите у команды меньше строк.',
    uk: 'Вікну не вдалося обробити всю таблицю. Запросіть у команди менше рядків.',
  },
});
