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
  guardsAreOn: untranslated(
    'ACCESS_DENIED: while the owner has guards on, only a person may change the tools. Ask the owner to do it in Toolroom.',
  ),
  guardedUndo: (why: string) =>
    untranslated(`ACCESS_DENIED: an agent may not undo this, since ${why}. Ask the owner to undo it in Activity.`),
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
} satisfies Wordings;
