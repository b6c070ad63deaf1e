import type { Wordings } from '../util/refusal.ts';

export const say = {
  brokenJson: (cause: string) => ({
    en: `The file is not whole JSON: ${cause}.`,
    ru: `В файле повреждён JSON: ${cause}.`,
    uk: `У файлі пошкоджено JSON: ${cause}.`,
  }),
  notACall: (issues: string) => ({
    en: `The file is not a saved call. ${issues}.`,
    ru: `Этот файл — не сохранённый вызов. ${issues}.`,
    uk: `Цей файл — не збережений виклик. ${issues}.`,
  }),
} satisfies Wordings;
