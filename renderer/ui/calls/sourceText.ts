import type { SourceReport } from '../../../shared/sheets/mapping.ts';
import { defineMessages } from '../../platform/defineMessages.ts';
import { formatNumber } from '../../platform/format.ts';

export const sourceWords = defineMessages('rowsSource', {
  file: { en: 'Rows from the file', ru: 'Строки из файла', uk: 'Рядки з файлу' },
  columns: { en: 'Its columns', ru: 'Его столбцы', uk: 'Його стовпці' },
  taken: { en: 'Rows taken: {{rows}}.', ru: 'Взято строк: {{rows}}.', uk: 'Узято рядків: {{rows}}.' },
  passed: { en: 'Passed over: {{list}}.', ru: 'Не взяты: {{list}}.', uk: 'Не взято: {{list}}.' },
  sheet: { en: '{{name}}, sheet {{sheet}}', ru: '{{name}}, лист {{sheet}}', uk: '{{name}}, аркуш {{sheet}}' },
  otherSheets: {
    en: 'Sheets not read: {{names}}.',
    ru: 'Не прочитаны листы: {{names}}.',
    uk: 'Не прочитано аркуші: {{names}}.',
  },
  empty: { en: 'empty', ru: 'пустые', uk: 'порожні' },
  above_header: { en: 'above the header', ru: 'над шапкой', uk: 'над шапкою' },
  heading: { en: 'heading', ru: 'заголовок', uk: 'заголовок' },
  total: { en: 'total', ru: 'итог', uk: 'підсумок' },
  no_values: { en: 'no values', ru: 'нет значений', uk: 'немає значень' },
  error_cell: { en: 'error in a cell', ru: 'ошибка в ячейке', uk: 'помилка в клітинці' },
  not_a_number: { en: 'no number', ru: 'нет числа', uk: 'немає числа' },
  not_a_date: { en: 'not a date', ru: 'не дата', uk: 'не дата' },
  digits_lost: { en: 'digits lost', ru: 'потеряны цифры', uk: 'втрачено цифри' },
  other_unit: { en: 'another currency or unit', ru: 'другая валюта или единица', uk: 'інша валюта чи одиниця' },
  twin_passed_over: {
    en: 'repeats a row that was passed over',
    ru: 'повтор пропущенной строки',
    uk: 'повтор пропущеного рядка',
  },
  extra_cells: { en: 'too many cells', ru: 'лишние ячейки', uk: 'зайві клітинки' },
});

export type Reason = keyof SourceReport['passed_over'];

export function reasonText(reason: Reason): string {
  return sourceWords(reason);
}

export function sourceName({ name, sheet = '', other_sheets }: SourceReport): string {
  return other_sheets ? sourceWords('sheet', { name, sheet }) : name;
}

/** What was taken from a file, and what was not. */
export function sourceText({ rows, passed_over, other_sheets }: SourceReport): string {
  const list = Object.entries(passed_over)
    .map(([reason, count]) => `${reasonText(reason as Reason)} (${formatNumber(count)})`)
    .join(', ');
  return [
    sourceWords('taken', { rows: formatNumber(rows) }),
    list && sourceWords('passed', { list }),
    other_sheets && sourceWords('otherSheets', { names: other_sheets.join(', ') }),
  ]
    .filter(Boolean)
    .join(' ');
}
