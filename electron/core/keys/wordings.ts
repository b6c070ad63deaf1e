import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  noPasswords: {
    en: 'This store keeps no passwords that Toolroom can check. Sign in with a personal key.',
    ru: 'Toolroom не может проверять пароли этого магазина. Войдите с личным ключом.',
    uk: 'Toolroom не може перевіряти паролі цього магазину. Увійдіть з особистим ключем.',
  },
  wrongPassword: {
    en: 'The login or the password is wrong. Check both and try again.',
    ru: 'Неверный логин или пароль. Проверьте их и повторите.',
    uk: 'Неправильний логін або пароль. Перевірте їх і повторіть.',
  },
  sharedLogin: {
    en: 'Several users have this login. Ask the owner to rename all but one.',
    ru: 'Этот логин есть у нескольких сотрудников. Попросите владельца оставить его одному.',
    uk: 'Цей логін мають кілька працівників. Попросіть власника залишити його одному.',
  },
  dropped: {
    en: 'The connection dropped during this request. If it was a change, check whether it was made before repeating it.',
    ru: 'Во время запроса оборвалась связь. Если это было изменение, перед повтором проверьте, не выполнено ли оно.',
    uk: 'Під час запиту обірвався зв’язок. Якщо це була зміна, перед повтором перевірте, чи її не виконано.',
  },
  onlyOwner: {
    en: 'Only the owner issues a key for someone else. Ask the owner, or let them issue their own.',
    ru: 'Ключи другим выдаёт только владелец. Попросите его, или пусть сотрудник выдаст ключ себе сам.',
    uk: 'Ключі іншим видає лише власник. Попросіть його, або нехай працівник видасть ключ собі сам.',
  },
  tooMany: (login: string, most: number) => ({
    en: `[${login}] has ${most} keys already. Revoke those not in use.`,
    ru: `У [${login}] уже ${most} ключей. Отзовите ненужные.`,
    uk: `[${login}] уже має ${most} ключів. Відкличте непотрібні.`,
  }),
  noKey: (id: number) => ({
    en: `You manage no key ${id}. List the keys to see their numbers.`,
    ru: `Среди ваших ключей нет ключа ${id}. Откройте список заново.`,
    uk: `Серед ваших ключів немає ключа ${id}. Відкрийте список знову.`,
  }),
  factoryPassword: {
    en: 'The factory password and an empty one never sign in over the network. On the server\'s own computer, run "toolroom key issue NAME --for LOGIN", and sign in with that key.',
    ru: 'С заводским или пустым паролем войти по сети нельзя. На компьютере сервера выполните «toolroom key issue ИМЯ --for ЛОГИН» и войдите с этим ключом.',
    uk: 'Із заводським або порожнім паролем увійти через мережу не можна. На комп’ютері сервера виконайте «toolroom key issue НАЗВА --for ЛОГІН» і увійдіть із цим ключем.',
  },
  unknownKey: {
    en: 'This key is unknown or revoked. Keys also end when their holder is blocked or given a new password. Check that it was copied whole, or get a new one.',
    ru: 'Ключ неизвестен или отозван. Ключи перестают действовать и после блокировки или сброса пароля. Проверьте, целиком ли он скопирован, или получите новый.',
    uk: 'Ключ невідомий або відкликаний. Ключі втрачають чинність і після блокування чи скидання пароля. Перевірте, чи його скопійовано повністю, або отримайте новий.',
  },
  addressBlocked: (address: string) => ({
    en: `The store does not admit the address ${address}. Ask the owner to add it to MELBIS_IP_LIST.`,
    ru: `Магазин не допускает адрес ${address}. Попросите владельца добавить его в MELBIS_IP_LIST.`,
    uk: `Магазин не допускає адресу ${address}. Попросіть власника додати її до MELBIS_IP_LIST.`,
    agent: `IP_BLOCKED: the store does not admit the address ${address}. Ask the owner to add it to MELBIS_IP_LIST.`,
  }),
  signInEnded: {
    en: 'Your sign-in has ended. Sign in again.',
    ru: 'Ваш сеанс завершён. Войдите снова.',
    uk: 'Ваш сеанс завершено. Увійдіть знову.',
  },
  tooManyAttempts: (minutes: number) => ({
    en: `Too many failed sign-ins. Try again in ${minutes} minute(s), or use a valid personal key.`,
    ru: `Слишком много неудачных попыток входа. Повторите через ${minutes} мин или войдите с личным ключом.`,
    uk: `Забагато невдалих спроб входу. Повторіть за ${minutes} хв або увійдіть з особистим ключем.`,
  }),
} satisfies Wordings;
