import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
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
  noCounter: (table: string) => ({
    en: `The table [${table}] has no id counter. Add its row to the generator table.`,
    ru: `У таблицы [${table}] нет счётчика id. Добавьте её строку в таблицу generator.`,
    uk: `Таблиця [${table}] не має лічильника id. Додайте її рядок до таблиці generator.`,
  }),
} satisfies Wordings;
