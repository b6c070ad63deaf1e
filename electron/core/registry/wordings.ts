import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  recordTooLarge: (limit: string) => ({
    en: `These changes come to more than ${limit} even when compressed. Save them in parts.`,
    ru: `Эти изменения даже в сжатом виде больше ${limit}. Сохраните их по частям.`,
    uk: `Ці зміни навіть у стиснутому вигляді перевищують ${limit}. Збережіть їх частинами.`,
  }),
  saveUnderWay: {
    en: 'Another save is still being written. Try again shortly.',
    ru: 'Ещё записывается другое сохранение. Повторите чуть позже.',
    uk: 'Ще записується інше збереження. Повторіть трохи згодом.',
  },
  doesNotFit: (name: string | undefined, problem: Wording) => ({
    en: `Nothing was saved: [${name}] does not fit the store's table. ${problem.en}`,
    ru: `Ничего не сохранено: [${name}] не помещается в таблицу магазина. ${problem.ru}`,
    uk: `Нічого не збережено: [${name}] не вміщується в таблицю магазину. ${problem.uk}`,
  }),
  nothingSaved: (cause: Wording) => ({
    en: `Nothing was saved. ${cause.en}`,
    ru: `Ничего не сохранено. ${cause.ru}`,
    uk: `Нічого не збережено. ${cause.uk}`,
  }),
  noEntry: (id: number) => ({
    en: `The history has no entry ${id}. Choose one from its list.`,
    ru: `В истории нет записи ${id}. Выберите запись из списка.`,
    uk: `В історії немає запису ${id}. Виберіть запис зі списку.`,
  }),
  hasOtherValue: (key: string) => ({
    en: `has another ${key} now`,
    ru: `теперь имеет другое значение ${key}`,
    uk: `тепер має інше значення ${key}`,
  }),
  isDeleted: {
    en: 'has been deleted',
    ru: 'больше не существует',
    uk: 'більше не існує',
  },
  isEdited: {
    en: 'has been edited',
    ru: 'содержит чужие правки',
    uk: 'містить чужі правки',
  },
  hasNewRows: {
    en: 'has got new rows under it',
    ru: 'содержит новые строки',
    uk: 'містить нові рядки',
  },
  andMore: (count: number) => ({
    en: `And ${count} more.`,
    ru: `И ещё ${count}.`,
    uk: `І ще ${count}.`,
  }),
  tooManyRows: (most: number) => ({
    en: `A save takes ${most} rows at most. Save in parts.`,
    ru: `За раз сохраняется не больше ${most} строк. Сохраните по частям.`,
    uk: `За раз зберігається не більше ${most} рядків. Збережіть частинами.`,
  }),
  correctFirst: {
    en: 'Nothing was saved. Correct this first:',
    ru: 'Ничего не сохранено. Сначала исправьте:',
    uk: 'Нічого не збережено. Спершу виправте:',
  },
  fileEdited: (name: string) => ({
    en: `The file [${name}] has been edited.`,
    ru: `Файл [${name}] изменён.`,
    uk: `Файл [${name}] змінено.`,
  }),
  proposalOutdated: {
    en: 'Nothing was published, because the store has changed since this was proposed. Decline it, and let the agent propose again.',
    ru: 'Ничего не опубликовано: после этого предложения магазин изменился. Отклоните его, и пусть агент предложит заново.',
    uk: 'Нічого не опубліковано: після цієї пропозиції магазин змінився. Відхиліть її, і нехай агент запропонує знову.',
  },
  changedMeanwhile: {
    en: 'Nothing was saved, because the store has changed meanwhile. Review the changes again.',
    ru: 'Ничего не сохранено: магазин тем временем изменился. Просмотрите изменения заново.',
    uk: 'Нічого не збережено: магазин тим часом змінився. Перегляньте зміни знову.',
  },
  isOrphaned: {
    en: 'belongs to a row that has been deleted',
    ru: 'относится к тому, что уже удалено',
    uk: 'належить до того, що вже видалено',
  },
  needsNewerTables: (name: string) => ({
    en: `Nothing was saved: this store has no ${name}. That needs Melbis Shop 6.5.1.`,
    ru: `Ничего не сохранено: в этом магазине нет ${name}. Для этого нужен Melbis Shop 6.5.1.`,
    uk: `Нічого не збережено: у цьому магазині немає ${name}. Для цього потрібен Melbis Shop 6.5.1.`,
  }),
  nameTaken: (name: string) => ({
    en: `Nothing was saved: two notes would be called [${name}]. On Melbis Shop 6.5.0 a person's own notes, and those that they wrote for everyone, need different names. Rename one.`,
    ru: `Ничего не сохранено: две заметки назывались бы [${name}]. В Melbis Shop 6.5.0 личные заметки сотрудника и те, что он написал для всех, должны называться по-разному. Переименуйте одну.`,
    uk: `Нічого не збережено: дві нотатки звалися б [${name}]. У Melbis Shop 6.5.0 особисті нотатки працівника й ті, що він написав для всіх, мають зватися по-різному. Перейменуйте одну.`,
  }),
} satisfies Wordings;
