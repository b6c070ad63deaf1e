import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  tableInWork: (table: string, login: string, since: string) => ({
    en: `The table ${table} is in work right now, and nothing was written: ${login} has held it since ${since}. Try again when they have finished.`,
    ru: `Таблица ${table} сейчас в работе, ничего не записано: её держит ${login} с ${since}. Повторите, когда она освободится.`,
    uk: `Таблиця ${table} зараз у роботі, нічого не записано: її тримає ${login} з ${since}. Повторіть, коли вона звільниться.`,
  }),
} satisfies Wordings;
