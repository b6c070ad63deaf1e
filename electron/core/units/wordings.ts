import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  zeroByte: (name: string) => ({
    en: `units/${name} holds a zero byte, so it was not saved. Write it as "\\0".`,
    ru: `В units/${name} есть нулевой байт, поэтому он не сохранён. Запишите его как "\\0".`,
    uk: `У units/${name} є нульовий байт, тому його не збережено. Запишіть його як "\\0".`,
  }),
  doesNotCompile: (name: string, line: number, cause: string) => ({
    en: `units/${name} was not saved, because PHP cannot compile line ${line}: ${cause}. Correct it and save again.`,
    ru: `units/${name} не сохранён: PHP не может скомпилировать строку ${line}: ${cause}. Исправьте её и сохраните снова.`,
    uk: `units/${name} не збережено: PHP не може скомпілювати рядок ${line}: ${cause}. Виправте його та збережіть знову.`,
  }),
  changedOnDisk: (name: string) => ({
    en: `units/${name} changed on disk while you were editing it, so it was not saved. Compare the two texts and choose one.`,
    ru: `Пока вы правили units/${name}, он изменился на диске, поэтому не сохранён. Сравните оба текста и выберите один.`,
    uk: `Поки ви редагували units/${name}, він змінився на диску, тому його не збережено. Порівняйте обидва тексти й виберіть один.`,
  }),
} satisfies Wordings;
