import { untranslated, type Wording, type Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  noCall: (id: number) => ({
    en: `There is no call ${id} among those that you may see. Take its number from Activity.`,
    ru: `Среди доступных вам вызовов нет вызова ${id}. Возьмите номер в журнале.`,
    uk: `Серед доступних вам викликів немає виклику ${id}. Візьміть номер у журналі.`,
    agent: `There is no call ${id} among those that you may see. Take its number from "written" or from Activity.`,
  }),
  stillRunning: (id: number) => ({
    en: `The call ${id} is still at work. Wait for its end.`,
    ru: `Вызов ${id} ещё выполняется. Дождитесь его окончания.`,
    uk: `Виклик ${id} ще виконується. Дочекайтеся його завершення.`,
  }),
  changedNothing: (id: number) => ({
    en: `The call ${id} changed nothing, so there is nothing to undo.`,
    ru: `Вызов ${id} ничего не изменил, отменять нечего.`,
    uk: `Виклик ${id} нічого не змінив, скасовувати нічого.`,
  }),
  notKept: (id: number) => ({
    en: `The rows of the call ${id} are no longer kept, so only a backup can bring them back.`,
    ru: `Строки вызова ${id} больше не хранятся: вернуть их можно только из резервной копии.`,
    uk: `Рядки виклику ${id} більше не зберігаються: повернути їх можна лише з резервної копії.`,
  }),
  nothingLeft: {
    en: 'This conversation has no change left to undo.',
    ru: 'В этом разговоре не осталось изменений для отмены.',
    uk: 'У цій розмові не лишилося змін для скасування.',
  },
  tooManyCalls: (most: number) => ({
    en: `An undo takes ${most} calls at most. Select the latest ones first.`,
    ru: `За один раз можно отменить не более ${most} вызовов. Сначала выберите последние.`,
    uk: `За один раз можна скасувати не більше ${most} викликів. Спершу виберіть останні.`,
  }),
  undoneAlready: (id: number, by: number) => ({
    en: `The call ${id} has been undone already, by the call ${by}. Undo that one to have it again.`,
    ru: `Вызов ${id} уже отменён вызовом ${by}. Чтобы вернуть его, отмените тот вызов.`,
    uk: `Виклик ${id} уже скасовано викликом ${by}. Щоб повернути його, скасуйте той виклик.`,
  }),
  thingUndone: (thing: string) => ({
    en: `${thing} has been put back already. Leave it out, and undo the others.`,
    ru: `${thing} уже возвращён. Исключите его и отмените остальное.`,
    uk: `${thing} уже повернуто. Виключіть його й скасуйте решту.`,
  }),
  noSuchThing: (thing: string) => ({
    en: `${thing} is not among the things that this changed. Take the table and the id from the thing's history.`,
    ru: `${thing} нет среди изменённого. Возьмите таблицу и номер из истории.`,
    uk: `${thing} немає серед зміненого. Візьміть таблицю й номер з історії.`,
    agent: `${thing} is not among the things that this changed. Take call, table and id from tool_history.`,
  }),
  notYours: (id: number) => ({
    en: `The call ${id} is not yours. Ask the owner to undo it in Activity.`,
    ru: `Вызов ${id} не ваш. Попросите владельца отменить его.`,
    uk: `Виклик ${id} не ваш. Попросіть власника скасувати його.`,
    agent: `ACCESS_DENIED: the call ${id} is not yours. Ask the owner to undo it in Activity.`,
  }),
  commandLost: (command: string) => ({
    en: `You no longer hold ${command}, so you cannot undo its call. Ask the owner.`,
    ru: `У вас больше нет команды ${command}, поэтому отменить её вызов нельзя. Обратитесь к владельцу.`,
    uk: `У вас більше немає команди ${command}, тому скасувати її виклик не можна. Зверніться до власника.`,
    agent: `ACCESS_DENIED: you no longer hold ${command}, so you cannot undo its call. Ask the owner.`,
  }),
  onlyPersonSkips: {
    en: 'Only a person may skip conflicts. Ask the owner to undo this in Activity.',
    ru: 'Пропустить конфликты может только человек. Попросите владельца отменить вызов.',
    uk: 'Пропустити конфлікти може лише людина. Попросіть власника скасувати виклик.',
  },
  nothingUndone: (why: Wording) => ({
    en: `Nothing was undone: ${why.en}`,
    ru: `Ничего не отменено: ${why.ru}`,
    uk: `Нічого не скасовано: ${why.uk}`,
  }),
  undoBrokeOff: (why: Wording) => ({
    en: `The undo broke off, and some of what it wrote may still stand. Look at it in Activity. The cause: ${why.en}`,
    ru: `Отмена прервалась, и часть её изменений могла остаться. Посмотрите её в журнале. Причина: ${why.ru}`,
    uk: `Скасування перервалося, і частина його змін могла лишитися. Перегляньте його в журналі. Причина: ${why.uk}`,
  }),
  limitUsedUp: untranslated('Another call has just used up the row limit, and nothing was undone. Call again.'),
  changedMeanwhile: {
    en: 'someone changed the same rows while the undo ran. Undo again to see the conflicts.',
    ru: 'пока шёл откат, кто-то изменил те же строки. Повторите откат, чтобы увидеть конфликты.',
    uk: 'поки тривав відкат, хтось змінив ті самі рядки. Повторіть відкат, щоб побачити конфлікти.',
  },
  contentLost: (path: string) => ({
    en: `The record has lost the old content of files/${path}. Restore it from a backup.`,
    ru: `Прежнее содержимое files/${path} не сохранилось. Восстановите его из резервной копии.`,
    uk: `Попередній вміст files/${path} не зберігся. Відновіть його з резервної копії.`,
  }),
} satisfies Wordings;
