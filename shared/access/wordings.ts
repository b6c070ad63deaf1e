import type { Wordings } from '../util/refusal.ts';

export const say = {
  outsideHours: (hours: string) => ({
    en: `This is allowed only in the hours ${hours}.`,
    ru: `Это разрешено только в часы ${hours}.`,
    uk: `Це дозволено лише в години ${hours}.`,
    agent: `COMMAND_TIMEOUT: ${hours}. This is allowed only between those hours.`,
  }),
  noRight: (operation: string) => ({
    en: `This needs a right that you do not hold (${operation}). The owner grants it under Access.`,
    ru: `Для этого нужно право, которого у вас нет (${operation}). Владелец выдаёт его в разделе «Доступ».`,
    uk: `Для цього потрібне право, якого ви не маєте (${operation}). Власник надає його в розділі «Доступ».`,
    agent: `ACCESS_DENIED: this user may not run ${operation}. The owner grants it in Toolroom, under Access.`,
  }),
} satisfies Wordings;
