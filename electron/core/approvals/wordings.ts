import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  waiting: ({ id }: HeldRequest) => ({
    en: `The request ${id} is being run just now, or has changed since you saw it. Look at the list again.`,
    ru: `Запрос ${id} сейчас выполняется или изменился с тех пор, как вы его видели. Посмотрите список ещё раз.`,
    uk: `Запит ${id} зараз виконується або змінився відтоді, як ви його бачили. Перегляньте список ще раз.`,
  }),
  expired: ({ id }: HeldRequest) => ({
    en: `The request ${id} has expired. The agent must ask again.`,
    ru: `Срок запроса ${id} истёк. Агент должен запросить снова.`,
    uk: `Термін запиту ${id} минув. Агент має надіслати запит знову.`,
  }),
  approved: ({ id, decidedBy }: HeldRequest) => ({
    en: `The request ${id} has been approved already, by ${decidedBy}.`,
    ru: `Запрос ${id} уже одобрен: ${decidedBy}.`,
    uk: `Запит ${id} уже схвалено: ${decidedBy}.`,
  }),
  declined: ({ id, decidedBy }: HeldRequest) => ({
    en: `The request ${id} has been declined already, by ${decidedBy}.`,
    ru: `Запрос ${id} уже отклонён: ${decidedBy}.`,
    uk: `Запит ${id} уже відхилено: ${decidedBy}.`,
  }),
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
