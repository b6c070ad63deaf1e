import { untranslated, type Wordings } from '../util/refusal.ts';

export const say = {
  badCron: (cron: string) => ({
    en: `[${cron}] is not a cron expression. Give the minute, hour, day, month and weekday, as in "30 6 * * 1-5".`,
    ru: `[${cron}] — не выражение cron. Укажите минуту, час, день, месяц и день недели, например «30 6 * * 1-5».`,
    uk: `[${cron}] — не вираз cron. Укажіть хвилину, годину, день, місяць і день тижня, наприклад «30 6 * * 1-5».`,
  }),
  neverComes: (cron: string) => ({
    en: `The time [${cron}] never comes. Check its day and month.`,
    ru: `Время [${cron}] никогда не наступит. Проверьте день и месяц.`,
    uk: `Час [${cron}] ніколи не настане. Перевірте день і місяць.`,
  }),
  nameTaken: (name: string) => ({
    en: `There is a schedule named [${name}] already. Choose another name, or remove that one.`,
    ru: `Расписание [${name}] уже есть. Выберите другое название или удалите прежнее.`,
    uk: `Розклад [${name}] уже є. Виберіть іншу назву або видаліть попередній.`,
  }),
  noSchedule: (name: string) => ({
    en: `There is no schedule [${name}] that you may change. Look at the list again.`,
    ru: `Расписания [${name}], которое вы можете менять, нет. Посмотрите список ещё раз.`,
    uk: `Розкладу [${name}], який ви можете змінювати, немає. Перегляньте список ще раз.`,
  }),
  tooMany: (most: number) => ({
    en: `A store has ${most} schedules at most. Remove one first.`,
    ru: `В магазине может быть не больше ${most} расписаний. Сначала удалите одно.`,
    uk: `У магазині може бути не більше ${most} розкладів. Спершу видаліть один.`,
  }),
  tooLarge: (kilobytes: number) => ({
    en: `A schedule keeps ${kilobytes} KB of fields at most. Take its rows from a file's address instead.`,
    ru: `Расписание хранит не больше ${kilobytes} КБ полей. Берите строки из файла по его адресу.`,
    uk: `Розклад зберігає не більше ${kilobytes} КБ полів. Беріть рядки з файлу за його адресою.`,
  }),
  wouldFail: (reason: string) => ({
    en: `The schedule was not saved, because its call would be refused: ${reason}`,
    ru: `Расписание не сохранено, потому что его вызов будет отклонён: ${reason}`,
    uk: `Розклад не збережено, бо його виклик буде відхилено: ${reason}`,
  }),
  isRunning: (name: string) => ({
    en: `[${name}] is running just now. Wait for it to end.`,
    ru: `[${name}] сейчас выполняется. Дождитесь окончания.`,
    uk: `[${name}] зараз виконується. Дочекайтеся завершення.`,
  }),
  isWaiting: (name: string) => ({
    en: `The last run of [${name}] waits for approval. Approve or decline it first.`,
    ru: `Последний запуск [${name}] ждёт одобрения. Сначала одобрите или отклоните его.`,
    uk: `Останній запуск [${name}] чекає на схвалення. Спершу схваліть або відхиліть його.`,
  }),
  folderIsCopy: untranslated(
    "This folder may be only a copy of the store's, so no schedule runs from it. Run them on the store's own host.",
  ),
  tooLongToShow: untranslated('A person must be able to read all of the fields. Send fewer than 2,000 characters.'),
} satisfies Wordings;
