import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  unseen: (id: number, revision: number) => ({
    en: `The request ${id} has changed since you saw it. Look at it again.`,
    ru: `Запрос ${id} изменился с тех пор, как вы его видели. Посмотрите его ещё раз.`,
    uk: `Запит ${id} змінився відтоді, як ви його бачили. Перегляньте його ще раз.`,
    agent: `The request ${id} has changed since you saw it. Look at "toolroom approvals list", and approve it with --revision ${revision}.`,
  }),
  tableHeld: (table: string, login: string, since: string) => ({
    en: `${login} has held the table ${table} since ${since}, so nothing was written. The request still waits: approve it when they have finished.`,
    ru: `Таблицу ${table} с ${since} держит ${login}, поэтому ничего не записано. Запрос по-прежнему ждёт: одобрите его, когда таблица освободится.`,
    uk: `Таблицю ${table} з ${since} тримає ${login}, тому нічого не записано. Запит і далі чекає: схваліть його, коли таблиця звільниться.`,
  }),
  tableWasHeld: {
    en: 'Someone held a table just then, so nothing was written. The request still waits: approve it again.',
    ru: 'В этот момент кто-то держал таблицу, поэтому ничего не записано. Запрос по-прежнему ждёт: одобрите его ещё раз.',
    uk: 'Саме тоді хтось тримав таблицю, тому нічого не записано. Запит і далі чекає: схваліть його ще раз.',
  },
  closedMeanwhile: {
    en: 'The shop has just stopped taking writes, so nothing was changed. The request still waits: approve it later.',
    ru: 'Магазин только что перестал принимать запись, поэтому ничего не изменено. Запрос по-прежнему ждёт: одобрите его позже.',
    uk: 'Магазин щойно перестав приймати запис, тому нічого не змінено. Запит і далі чекає: схваліть його пізніше.',
  },
  askerShutOut: (login: string, why: Wording) => ({
    en: `${login} may not run commands just now, so this request cannot run. ${why.en}`,
    ru: `${login} сейчас не может вызывать команды, поэтому запрос не выполнить. ${why.ru}`,
    uk: `${login} зараз не може викликати команди, тому запит не виконати. ${why.uk}`,
  }),
  attachmentGone: {
    en: 'This attachment is no longer kept. Look at the list again.',
    ru: 'Это вложение больше не хранится. Посмотрите список ещё раз.',
    uk: 'Це вкладення більше не зберігається. Перегляньте список ще раз.',
  },
} satisfies Wordings;
