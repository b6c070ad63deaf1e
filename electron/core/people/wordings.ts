import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  oneGroup: {
    en: "This store's tables keep one group for each employee. Leave the second one empty.",
    ru: 'В этом магазине у сотрудника может быть только одна группа. Оставьте вторую пустой.',
    uk: 'У цьому магазині працівник може мати лише одну групу. Залиште другу порожньою.',
  },
  loginTaken: (login: string) => ({
    en: `The login [${login}] is taken. Choose another.`,
    ru: `Логин [${login}] занят. Выберите другой.`,
    uk: `Логін [${login}] зайнято. Виберіть інший.`,
  }),
  addToGroup: {
    en: 'put anyone into this group',
    ru: 'добавлять людей в эту группу',
    uk: 'додавати людей до цієї групи',
  },
  changeLogin: {
    en: 'change this login',
    ru: 'изменить этот логин',
    uk: 'змінити цей логін',
  },
  passwordTied: (login: string) => ({
    en: `The password of [${login}] is tied to that login and would stop working. Change both in the store's own program.`,
    ru: `Пароль [${login}] привязан к логину и перестанет работать. Измените оба в программе магазина.`,
    uk: `Пароль [${login}] прив’язано до логіна, і він перестане працювати. Змініть обидва в програмі магазину.`,
  }),
  changeGroups: {
    en: "change this person's groups",
    ru: 'изменить группы этого сотрудника',
    uk: 'змінити групи цього працівника',
  },
  unblock: {
    en: 'unblock this person',
    ru: 'разблокировать этого сотрудника',
    uk: 'розблокувати цього працівника',
  },
  blockOwner: {
    en: 'The owner cannot be blocked.',
    ru: 'Владельца нельзя заблокировать.',
    uk: 'Власника не можна заблокувати.',
  },
  blockSelf: {
    en: 'You cannot block yourself. Ask another manager.',
    ru: 'Нельзя заблокировать себя. Попросите другого администратора.',
    uk: 'Не можна заблокувати себе. Попросіть іншого адміністратора.',
  },
  passwordsElsewhere: {
    en: "This store's passwords are set in its own program. To let someone into Toolroom, issue them a key under Connect.",
    ru: 'Пароли этого магазина задаются в его программе. Для входа в Toolroom выдайте сотруднику ключ в разделе «Агенты».',
    uk: 'Паролі цього магазину задають у його програмі. Для входу до Toolroom видайте працівникові ключ у розділі «Агенти».',
  },
  setPassword: {
    en: 'set this password',
    ru: 'задать этот пароль',
    uk: 'задати цей пароль',
  },
  noUser: (id: number) => ({
    en: `The store has no user ${id}. Someone may have removed them.`,
    ru: `В магазине нет сотрудника ${id}. Возможно, его удалили.`,
    uk: `У магазині немає працівника ${id}. Можливо, його видалили.`,
  }),
  noGroup: (id: number) => ({
    en: `The store has no group ${id}. Someone may have removed it.`,
    ru: `В магазине нет группы ${id}. Возможно, её удалили.`,
    uk: `У магазині немає групи ${id}. Можливо, її видалили.`,
  }),
  rightNotHeld: (operation: string) => ({
    en: `You do not hold ${operation}, so you cannot give or take it. Ask the owner.`,
    ru: `У вас нет права ${operation}, поэтому вы не можете выдать или отнять его. Обратитесь к владельцу.`,
    uk: `Ви не маєте права ${operation}, тому не можете надати чи забрати його. Зверніться до власника.`,
  }),
  cannot: (action: Wording, name: string, excess: Wording) => ({
    en: `You cannot ${action.en}: [${name}] ${excess.en}. Ask the owner.`,
    ru: `Вы не можете ${action.ru}: [${name}] ${excess.ru}. Обратитесь к владельцу.`,
    uk: `Ви не можете ${action.uk}: [${name}] ${excess.uk}. Зверніться до власника.`,
  }),
  isOwner: {
    en: 'is the owner',
    ru: '— владелец',
    uk: '— власник',
  },
  holdsRight: (operation: string) => ({
    en: `holds ${operation}, which you do not`,
    ru: `имеет право ${operation}, которого нет у вас`,
    uk: `має право ${operation}, якого немає у вас`,
  }),
  holdsSection: (section: string) => ({
    en: `has rights to the section [${section}] that you do not`,
    ru: `имеет права на раздел [${section}], которых нет у вас`,
    uk: `має права на розділ [${section}], яких немає у вас`,
  }),
  holdsCommand: (command: string) => ({
    en: `holds the command ${command}, which you do not`,
    ru: `имеет команду ${command}, которой нет у вас`,
    uk: `має команду ${command}, якої немає у вас`,
  }),
  groupNameTaken: (name: string) => ({
    en: `Another group is already called [${name}]. Choose another.`,
    ru: `Группа [${name}] уже есть. Выберите другое название.`,
    uk: `Група [${name}] уже є. Виберіть іншу назву.`,
  }),
  keyHidesNote: (note: string) => ({
    en: `The note [${note}] is hidden from this group by its key. Keep a key of one word, or change that note first.`,
    ru: `Заметка [${note}] скрыта от этой группы по её ключу. Оставьте ключ из одного слова или сначала измените заметку.`,
    uk: `Нотатку [${note}] приховано від цієї групи за її ключем. Залиште ключ з одного слова або спершу змініть нотатку.`,
  }),
  noActor: (id: number) => ({
    en: `The store has no employee ${id}. Ask the owner for a login.`,
    ru: `В магазине нет сотрудника ${id}. Попросите логин у владельца.`,
    uk: `У магазині немає працівника ${id}. Попросіть логін у власника.`,
    agent: `ACCESS_DENIED: the store has no user ${id}. Ask the owner for a login.`,
  }),
  blocked: (login: string) => ({
    en: `[${login}] is blocked. Ask the owner to unblock them.`,
    ru: `Сотрудник [${login}] заблокирован. Попросите владельца снять блокировку.`,
    uk: `Працівника [${login}] заблоковано. Попросіть власника зняти блокування.`,
    agent: `ACCESS_DENIED: the user [${login}] is blocked. Ask the owner to unblock them.`,
  }),
  noLogin: (login: string) => ({
    en: `The store has no login [${login}]. Check its spelling under Access.`,
    ru: `В магазине нет логина [${login}]. Проверьте написание в разделе «Доступ».`,
    uk: `У магазині немає логіна [${login}]. Перевірте написання в розділі «Доступ».`,
  }),
  sharedLogin: (login: string) => ({
    en: `Several users have the login [${login}]. Rename all but one under Access.`,
    ru: `Логин [${login}] есть у нескольких сотрудников. Оставьте его одному в разделе «Доступ».`,
    uk: `Логін [${login}] мають кілька працівників. Залиште його одному в розділі «Доступ».`,
  }),
} satisfies Wordings;
