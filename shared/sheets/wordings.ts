import { inMegabytes, limits } from '../util/limits.ts';
import type { Wordings } from '../util/refusal.ts';

const MOST_NAMES = 60;
const [FILE, UNPACKED] = [inMegabytes(limits.sheetBytes), inMegabytes(limits.sheetUnpackedBytes)];
const [ROWS, VALUES] = [limits.sheetRows, inMegabytes(limits.paramsBytes)];

function listed(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES).map((name) => `[${name.slice(0, 60)}]`);
  return shown.join(', ') + (names.length > MOST_NAMES ? ', …' : '');
}

export const say = {
  tooLarge: {
    en: `The file is larger than ${FILE}. Split it, or save it without pictures.`,
    ru: `Файл больше ${FILE}. Разделите его или сохраните без картинок.`,
    uk: `Файл більший за ${FILE}. Розділіть його або збережіть без зображень.`,
  },
  unpacksTooLarge: {
    en: `The workbook unpacks to more than ${UNPACKED}. Save the sheet that you need as a file of its own.`,
    ru: `В распакованном виде книга больше ${UNPACKED}. Сохраните нужный лист отдельным файлом.`,
    uk: `У розпакованому вигляді книга більша за ${UNPACKED}. Збережіть потрібний аркуш окремим файлом.`,
  },
  tooManyRows: {
    en: `The file has more than ${ROWS} rows or ${VALUES} of values. Split it.`,
    ru: `В файле больше ${ROWS} строк или ${VALUES} значений. Разделите его.`,
    uk: `У файлі понад ${ROWS} рядків або ${VALUES} значень. Розділіть його.`,
  },
  tooHard: {
    en: 'Reading the file took too much time or memory. Split it, or save the sheet as CSV.',
    ru: 'На чтение файла ушло слишком много времени или памяти. Разделите его или сохраните лист в CSV.',
    uk: 'Читання файлу забрало надто багато часу або пам’яті. Розділіть його або збережіть аркуш у CSV.',
  },
  cancelled: { en: 'Cancelled.', ru: 'Отменено.', uk: 'Скасовано.' },
  notATable: {
    en: 'This file is not a table that Toolroom reads. Save it as .xlsx, .xls, .ods or CSV.',
    ru: 'Toolroom не читает такие файлы как таблицу. Сохраните его в .xlsx, .xls, .ods или CSV.',
    uk: 'Toolroom не читає такі файли як таблицю. Збережіть його в .xlsx, .xls, .ods або CSV.',
  },
  isMarkup: {
    en: 'This file holds HTML or XML, whatever its name says, and is no YML feed. Open it in a spreadsheet and save it as .xlsx.',
    ru: 'Внутри этого файла HTML или XML, и это не фид YML. Откройте его в Excel и сохраните как .xlsx.',
    uk: 'Усередині цього файлу HTML або XML, і це не фід YML. Відкрийте його в Excel і збережіть як .xlsx.',
  },
  hasPassword: {
    en: 'The workbook is protected by a password. Save a copy without one.',
    ru: 'Книга защищена паролем. Сохраните копию без пароля.',
    uk: 'Книгу захищено паролем. Збережіть копію без пароля.',
  },
  damaged: (cause: string) => ({
    en: `The file is damaged or cut short (${cause}). Get it again, or open it in a spreadsheet and save it as .xlsx.`,
    ru: `Файл повреждён или обрезан (${cause}). Получите его заново или откройте в Excel и сохраните как .xlsx.`,
    uk: `Файл пошкоджено або обрізано (${cause}). Отримайте його знову або відкрийте в Excel і збережіть як .xlsx.`,
  }),
  strayQuote: (row: number) => ({
    en: `A quote opens a cell in row ${row}, and is not closed there. Remove it or close it.`,
    ru: `В строке ${row} кавычка открывает ячейку и не закрывается. Уберите или закройте её.`,
    uk: `У рядку ${row} лапки відкривають клітинку й не закриваються. Приберіть або закрийте їх.`,
  }),
  isEmpty: {
    en: 'The file has no rows. Choose another one.',
    ru: 'В файле нет строк. Выберите другой.',
    uk: 'У файлі немає рядків. Виберіть інший.',
  },
  noRows: (passedOver: string) => ({
    en: 'No row of the file has the values that are needed, so nothing was run. Check which columns are taken.',
    ru: 'Ни в одной строке файла нет нужных значений, поэтому ничего не выполнено. Проверьте, какие столбцы выбраны.',
    uk: 'У жодному рядку файлу немає потрібних значень, тому нічого не виконано. Перевірте, які стовпці вибрано.',
    agent:
      `No row of the file could be taken, so nothing was run - check columns, numbers and dates. ${passedOver}`.trim(),
  }),
  noSheet: (name: string, names: string[]) => ({
    en: `The file has no sheet [${name}]. Choose one of ${listed(names)}.`,
    ru: `В файле нет листа [${name}]. Выберите один из: ${listed(names)}.`,
    uk: `У файлі немає аркуша [${name}]. Виберіть один із: ${listed(names)}.`,
  }),
  whichSheet: (names: string[]) => ({
    en: `The sheets ${listed(names)} all have these columns. Name one of them as sheet.`,
    ru: `Эти столбцы есть на листах ${listed(names)}. Выберите один из них.`,
    uk: `Ці стовпці є на аркушах ${listed(names)}. Виберіть один із них.`,
  }),
  noColumns: (missing: string[], names: string[]) => ({
    en: `The file has no column ${listed(missing)}. Choose from ${listed(names)}.`,
    ru: `В файле нет столбца ${listed(missing)}. Выберите из: ${listed(names)}.`,
    uk: `У файлі немає стовпця ${listed(missing)}. Виберіть із: ${listed(names)}.`,
  }),
  unmapped: (keys: string[], mapped: string[]) => ({
    en: 'Choose the columns to take.',
    ru: 'Выберите, какие столбцы взять.',
    uk: 'Виберіть, які стовпці взяти.',
    agent:
      mapped.length > 0
        ? `numbers and dates name keys of columns, and ${listed(keys)} is not one - the keys are ${listed(mapped)}.`
        : 'columns is empty - name a header for each key, such as {"code": "Article"}.',
  }),
  whichDecimal: (column: string, row: number, withComma: string, withPoint: string) => ({
    en: `Row ${row} of [${column}] may mean ${withComma} or ${withPoint}. Choose the decimal mark.`,
    ru: `В строке ${row} столбца [${column}] может быть и ${withComma}, и ${withPoint}. Выберите десятичный разделитель.`,
    uk: `У рядку ${row} стовпця [${column}] може бути і ${withComma}, і ${withPoint}. Виберіть десятковий роздільник.`,
    agent: `Row ${row} of [${column}] is ${withComma} with "decimal": "," and ${withPoint} with "decimal": ".", and the column does not show which - ask the person, and add decimal to rows_source.`,
  }),
  whichDateOrder: (column: string, row: number, dayFirst: string, monthFirst: string) => ({
    en: `Row ${row} of [${column}] may mean ${dayFirst} or ${monthFirst}. Choose the order of dates.`,
    ru: `В строке ${row} столбца [${column}] может быть и ${dayFirst}, и ${monthFirst}. Выберите порядок в датах.`,
    uk: `У рядку ${row} стовпця [${column}] може бути і ${dayFirst}, і ${monthFirst}. Виберіть порядок у датах.`,
    agent: `Row ${row} of [${column}] is ${dayFirst} with "date_order": "dmy" and ${monthFirst} with "mdy", and the column does not show which - ask the person, and add date_order to rows_source.`,
  }),
  whichField: (names: string[]) => ({
    en: 'This field takes no rows from a file. Remove the file from it.',
    ru: 'Это поле не принимает строки из файла. Уберите из него файл.',
    uk: 'Це поле не приймає рядки з файлу. Приберіть із нього файл.',
    agent:
      names.length > 0
        ? `rows_source.field is one of this command's jsonl fields: ${listed(names)}.`
        : 'This command has no jsonl field - leave rows_source out.',
  }),
  givenTwice: (field: string) => ({
    en: `[${field}] is given both as a field and as a file. Leave one out.`,
    ru: `[${field}] задано и полем, и файлом. Оставьте что-то одно.`,
    uk: `[${field}] задано і полем, і файлом. Залиште щось одне.`,
  }),
} satisfies Wordings;
