import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { HeldBy } from '../../../shared/call/outcome.ts';
import { untranslated, type Wordings } from '../../../shared/util/refusal.ts';

/** What only an agent can meet is not translated. */
export const say = {
  readKey: {
    en: 'This key only reads. Sign in with a password or a full key.',
    ru: 'Этот ключ только читает. Войдите с паролем или с полным ключом.',
    uk: 'Цей ключ лише читає. Увійдіть із паролем або з повним ключем.',
    agent: 'ACCESS_DENIED: this key only reads. Ask the person for a key of the scope agent.',
  },
  paused: untranslated(
    'AGENTS_PAUSED: the owner has paused agents, so nothing can be changed now. Reading still works. Tell the person.',
  ),
  tooManyWaiting: (most: number) =>
    untranslated(
      `${most} of your requests are waiting already, and nothing was changed. Ask the owner to decide them first.`,
    ),
  onlyPerson: untranslated('ACCESS_DENIED: only a person decides requests and changes guards. Ask the owner.'),
  noRequest: (id: number) => ({
    en: `There is no request ${id}. Look at the list again.`,
    ru: `Запроса ${id} нет. Посмотрите список ещё раз.`,
    uk: `Запиту ${id} немає. Перегляньте список ще раз.`,
    agent: `There is no request ${id} of yours. Take its number from "waiting" in the call's answer, or from the list of approvals.`,
  }),
  noCommand: (command: string, hint: string) => ({
    en: `There is no saved command [${command}]. Save it first.`,
    ru: `Сохранённой команды [${command}] нет. Сначала сохраните её.`,
    uk: `Збереженої команди [${command}] немає. Спершу збережіть її.`,
    agent: `There is no command [${command}] - ${hint}name a saved one as UNIT.Command.`,
  }),
  beingDecided: (id: number) => ({
    en: `Someone is deciding the request ${id} just now. Look at the list again in a moment.`,
    ru: `Запрос ${id} сейчас решает кто-то другой. Через минуту посмотрите список ещё раз.`,
    uk: `Запит ${id} зараз вирішує хтось інший. За хвилину перегляньте список ще раз.`,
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
  failed: ({ id, decidedBy }: HeldRequest) => ({
    en: `The request ${id} has been approved already, by ${decidedBy}, and did not succeed. The agent must ask again.`,
    ru: `Запрос ${id} уже одобрен (${decidedBy}), но выполнить его не удалось. Агент должен запросить снова.`,
    uk: `Запит ${id} уже схвалено (${decidedBy}), але виконати його не вдалося. Агент має надіслати запит знову.`,
  }),
  revoked: ({ id }: HeldRequest) => ({
    en: `The request ${id} has ended, because the key that sent it was revoked.`,
    ru: `Запрос ${id} снят: ключ, с которым он пришёл, отозван.`,
    uk: `Запит ${id} знято: ключ, з яким він надійшов, відкликано.`,
  }),
} satisfies Wordings;

export const RECENT_MINUTES = 10;

/** What an agent is told of a job that waits. `claim` says what has become of the store meanwhile. */
export function waitsForApproval(request: number, heldBy: HeldBy, maxRows: number | null, claim: string): string {
  const why: Record<HeldBy, string> = {
    askFirst: 'The owner wants to be asked before this runs',
    maxRows: `Your employee's agents may change ${maxRows} rows and files in ${RECENT_MINUTES} minutes without asking`,
    unrecordable: 'Some of this work, such as sending data or altering a table, could not be undone',
    attachment: 'An attachment is no picture, video or document, and the shop would publish it',
    registry: 'This would change the tools themselves, or who may use them',
    proposal: 'Only a person publishes a change to the tools',
    schedule: 'Only a person starts a schedule',
    personsUndo: 'This would reverse an undo that a person made',
  };
  return `${why[heldBy]}, so it waits for approval as request ${request}. ${claim}. Tell the person, and learn the outcome with tool_status {"request": ${request}}. Do not call it again or split it up`;
}
