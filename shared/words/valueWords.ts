import { LANGUAGES, type Language, type Words } from '../util/languages.ts';

/** The keys that Melbis ships, for a store whose dictionaries give them no caption. */
const KEYS: Record<string, Words> = {
  kDefault: ['Ordinary', 'Обычный', 'Звичайний'],
  kCritical: ['Critical', 'Критичная', 'Критична'],
  kDirect: ['Instruction', 'Указание', 'Вказівка'],
  kSkill: ['Skill', 'Навык', 'Навичка'],
  kPersonal: ['Personal', 'Личный', 'Особистий'],
  kShared: ['Shared', 'Общий', 'Спільний'],
  kExist: ['In stock', 'В наличии', 'У наявності'],
  kAbsent: ['Out of stock', 'Нет в наличии', 'Немає в наявності'],
  kGoods: ['Products', 'Товары', 'Товари'],
  kTopic: ['Section', 'Раздел', 'Розділ'],
  kSet: ['List of values', 'Список значений', 'Список значень'],
  kDecimal: ['Number', 'Число', 'Число'],
  kText: ['Text', 'Текст', 'Текст'],
  kNew: ['New', 'Новая', 'Нове'],
  kAccept: ['Accepted', 'Принята', 'Прийнято'],
  kHold: ['On hold', 'Отложена', 'Відкладено'],
  kDone: ['Done', 'Выполнена', 'Виконано'],
  kStop: ['Stopped', 'Остановлена', 'Зупинено'],
  kTrans: ['Handed over', 'Передана', 'Передано'],
  kExplain: ['Needs explaining', 'Нужно пояснение', 'Потрібне пояснення'],
  kComment: ['Comment', 'Комментарий', 'Коментар'],
  kClose: ['Closed', 'Закрыта', 'Закрито'],
  kUrgent: ['Urgent', 'Срочная', 'Термінове'],
  kWish: ['Wish', 'Пожелание', 'Побажання'],
};

const FLAG =
  /^(?:(?:is|no|in|for|use)_\w+|was_(?:update|edit)|folder|division|clann_root|fixed_set|needs_calc|custom_sum|after_create|read_only|order_(?:asc|skip)|upload_ok|sys_key|value_req|recalc|shared|privy|auth)$/;

const [NO, YES]: [Words, Words] = [
  ['no', 'нет', 'ні'],
  ['yes', 'да', 'так'],
];

/** The word for a flag's 0 or 1, or for a key such as `kCritical`. Undefined for any other value. */
export function valueWord(column: string, value: string, language: Language): string | undefined {
  const at = LANGUAGES.indexOf(language);
  if (FLAG.test(column) && /^[01]$/.test(value)) return (value === '1' ? YES : NO)[at];
  return column.endsWith('_key') && Object.hasOwn(KEYS, value) ? KEYS[value]?.[at] : undefined;
}
