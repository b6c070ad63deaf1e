import { type CatalogRight, isCatalogRight } from '../../../shared/access/catalogRights.ts';
import type { Operation } from '../../../shared/access/people.ts';
import { type Right, rights } from '../../../shared/access/rights.ts';
import { defineMessages } from '../../platform/defineMessages.ts';

/** Toolroom's own rights. Of two that share an operation, the stronger comes first and names it. */
const RIGHTS = {
  listTools: {
    en: 'Agent lists the tools',
    ru: 'Агент видит список инструментов',
    uk: 'Агент бачить список інструментів',
  },
  runTools: {
    en: 'Agent calls granted commands',
    ru: 'Агент вызывает выданные команды',
    uk: 'Агент викликає надані команди',
  },
  saveRegistry: { en: 'Change tools and grants', ru: 'Правка инструментов и прав', uk: 'Зміна інструментів і прав' },
  viewRegistry: {
    en: 'See the tools and grants',
    ru: 'Просмотр инструментов и прав',
    uk: 'Перегляд інструментів і прав',
  },
  saveModules: {
    en: 'Save modules (full control)',
    ru: 'Сохранение модулей (полный контроль)',
    uk: 'Збереження модулів (повний контроль)',
  },
  readModules: { en: 'Read modules', ru: 'Чтение модулей', uk: 'Читання модулів' },
  exportTools: {
    en: 'Export the tools with their code',
    ru: 'Экспорт инструментов с кодом',
    uk: 'Експорт інструментів із кодом',
  },
  managePeople: { en: 'Change employees and groups', ru: 'Правка сотрудников и групп', uk: 'Зміна працівників і груп' },
} satisfies Partial<Record<Right, object>>;

/** Operations with a name of their own. */
const OPERATIONS = {
  REPO_AGENT_TOPIC_LOAD: {
    en: 'See the repository’s topics',
    ru: 'Просмотр тем репозитория',
    uk: 'Перегляд тем репозиторію',
  },
  REPO_AGENT_STORE_LOAD: {
    en: 'See the repository’s records',
    ru: 'Просмотр записей репозитория',
    uk: 'Перегляд записів репозиторію',
  },
  AGENT_TOOL_EXPORT: {
    en: 'Agent exports the tools with their code',
    ru: 'Агент экспортирует инструменты с кодом',
    uk: 'Агент експортує інструменти з кодом',
  },
  AGENT_ENGINE_DEV_READ: { en: 'Agent reads modules', ru: 'Агент читает модули', uk: 'Агент читає модулі' },
  AGENT_ENGINE_DEV_WRITE: {
    en: 'Agent saves modules (full control)',
    ru: 'Агент сохраняет модули (полный контроль)',
    uk: 'Агент зберігає модулі (повний контроль)',
  },
  AGENT_ENGINE_DB_TABLES: {
    en: 'Agent lists the database’s tables',
    ru: 'Агент видит таблицы базы данных',
    uk: 'Агент бачить таблиці бази даних',
  },
  AGENT_ENGINE_DB_SELECT: {
    en: 'Agent reads the database directly',
    ru: 'Агент читает базу данных напрямую',
    uk: 'Агент читає базу даних напряму',
  },
  AGENT_ENGINE_DB_EXECUTE: {
    en: 'Agent changes the database directly',
    ru: 'Агент меняет базу данных напрямую',
    uk: 'Агент змінює базу даних напряму',
  },
  AGENT_ENGINE_DB_LOCKS: {
    en: 'Agent sees who holds tables',
    ru: 'Агент видит блокировки таблиц',
    uk: 'Агент бачить блокування таблиць',
  },
  AGENT_ENGINE_DB_UNLOCKS: {
    en: 'Agent releases held tables',
    ru: 'Агент снимает блокировки таблиц',
    uk: 'Агент знімає блокування таблиць',
  },
  AGENT_MEMORY_LIST: {
    en: 'Agent lists its notes',
    ru: 'Агент видит список заметок',
    uk: 'Агент бачить список нотаток',
  },
  AGENT_MEMORY_LOAD: { en: 'Agent reads notes', ru: 'Агент читает заметки', uk: 'Агент читає нотатки' },
  AGENT_MEMORY_SAVE: { en: 'Agent saves notes', ru: 'Агент сохраняет заметки', uk: 'Агент зберігає нотатки' },
  AGENT_MEMORY_REMOVE: { en: 'Agent deletes notes', ru: 'Агент удаляет заметки', uk: 'Агент видаляє нотатки' },
  AGENT_REPO_LIST: {
    en: 'Agent lists the repository',
    ru: 'Агент видит разделы репозитория',
    uk: 'Агент бачить розділи репозиторію',
  },
  AGENT_REPO_READ: { en: 'Agent reads the repository', ru: 'Агент читает репозиторий', uk: 'Агент читає репозиторій' },
  AGENT_REPO_WRITE: {
    en: 'Agent writes to the repository',
    ru: 'Агент пишет в репозиторий',
    uk: 'Агент пише до репозиторію',
  },
};

/** What follows `GET_` or `PUT_` in the operations that shops' modules check. In the genitive, to follow the verb. */
const SUBJECTS = {
  BRAND: { en: 'brands', ru: 'брендов', uk: 'брендів' },
  CURRENCY: { en: 'currencies', ru: 'валют', uk: 'валют' },
  DISCOUNT: { en: 'discounts', ru: 'скидок', uk: 'знижок' },
  INFO_KEY_SET: { en: 'attributes’ settings', ru: 'настроек характеристик', uk: 'налаштувань характеристик' },
  INFO_RIGHT: { en: 'rights to attributes', ru: 'прав на характеристики', uk: 'прав на характеристики' },
  INFO_VALUE: { en: 'attribute values', ru: 'значений характеристик', uk: 'значень характеристик' },
  KEY_VALUE: { en: 'the store’s settings', ru: 'настроек магазина', uk: 'налаштувань магазину' },
  ORDER_OPTION: { en: 'order options', ru: 'опций заказов', uk: 'опцій замовлень' },
  OUTSIDE_RIGHT: { en: 'rights to web modules', ru: 'прав на веб-модули', uk: 'прав на вебмодулі' },
  PARAM: { en: 'goods’ parameters', ru: 'параметров товаров', uk: 'параметрів товарів' },
  PROVIDER: { en: 'suppliers', ru: 'поставщиков', uk: 'постачальників' },
  REMOVE_STORE: { en: 'goods to be deleted', ru: 'удаляемых товаров', uk: 'товарів для видалення' },
  SCHED_NOTE: { en: 'comments on tasks', ru: 'комментариев к задачам', uk: 'коментарів до завдань' },
  SCHED_TASK: { en: 'tasks', ru: 'задач', uk: 'завдань' },
  TOPIC_ALT: { en: 'alternative catalogs', ru: 'альтернативных каталогов', uk: 'альтернативних каталогів' },
  TOPIC_RIGHT: {
    en: 'catalog sections and their rights',
    ru: 'разделов каталога и прав на них',
    uk: 'розділів каталогу та прав на них',
  },
  USER_KEY: { en: 'employees’ settings', ru: 'настроек сотрудников', uk: 'налаштувань працівників' },
  USERS: { en: 'employees and groups', ru: 'сотрудников и групп', uk: 'працівників і груп' },
};

const CATALOG = {
  'catalog:browse': { en: 'See goods', ru: 'Просмотр товаров', uk: 'Перегляд товарів' },
  'catalog:descr': { en: 'Describe goods', ru: 'Описание товаров', uk: 'Опис товарів' },
  'catalog:price': { en: 'Change prices', ru: 'Правка цен', uk: 'Зміна цін' },
  'catalog:place': { en: 'Place goods', ru: 'Размещение товаров', uk: 'Розміщення товарів' },
};

const t = defineMessages('rights', {
  ...CATALOG,
  inSection: {
    en: '{{right}} in a catalog section',
    ru: '{{right}} в разделе каталога',
    uk: '{{right}} у розділі каталогу',
  },
  ...RIGHTS,
  ...OPERATIONS,
  ...SUBJECTS,
  GET: { en: 'View {{subject}}', ru: 'Просмотр {{subject}}', uk: 'Перегляд {{subject}}' },
  PUT: { en: 'Change {{subject}}', ru: 'Правка {{subject}}', uk: 'Зміна {{subject}}' },
  unnamed: { en: 'The right {{command}}', ru: 'Право {{command}}', uk: 'Право {{command}}' },
  quoted: { en: '“{{words}}”', ru: '«{{words}}»', uk: '«{{words}}»' },
});

export type NamedRight = keyof typeof RIGHTS;

export const NAMED_RIGHTS = Object.keys(RIGHTS) as NamedRight[];

export function nameOfRight(right: NamedRight): string {
  return t(right);
}

function isKeyOf<Table extends object>(table: Table, key: string): key is keyof Table & string {
  return Object.hasOwn(table, key);
}

export function nameOfCatalogRight(right: CatalogRight): string {
  return t(right);
}

function plainName(command: string): string | undefined {
  if (isKeyOf(OPERATIONS, command)) return t(command);
  if (isCatalogRight(command)) return t('inSection', { right: t(command) });
  const right = NAMED_RIGHTS.find((known) => (rights[known] as readonly string[]).includes(command));
  if (right) return t(right);
  const [, verb, subject = ''] = /^(GET|PUT)_(.+)/.exec(command) ?? [];
  return isKeyOf(SUBJECTS, subject) ? t(verb === 'GET' ? 'GET' : 'PUT', { subject: t(subject) }) : undefined;
}

export function hasPlainName(command: string): boolean {
  return plainName(command) !== undefined;
}

/** Toolroom's name where it has one, else the store's, else the code. */
export function nameOfOperation(command: string, stored: readonly Pick<Operation, 'command' | 'name'>[]): string {
  const named = stored.find((one) => one.command === command && one.name.trim() && one.name !== command);
  return plainName(command) ?? named?.name ?? t('unnamed', { command });
}

/** Such as `“View currencies”, “Change currencies”`. */
export function namesOfOperations(commands: readonly string[], stored: Parameters<typeof nameOfOperation>[1]): string {
  return commands.map((command) => t('quoted', { words: nameOfOperation(command, stored) })).join(', ');
}
