import { nameOfGroup, nameOfUser, type People } from '../../../shared/access/people.ts';
import { estimateTokens } from '../../../shared/call/agentView.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import type { ValueKey } from '../../../shared/registry/tables.ts';
import { defineMessages } from '../../platform/defineMessages.ts';
import { t as rowText } from './messages.ts';

/** Every value of every table has a label here, or the window does not compile. */
const valueText = defineMessages('values', {
  name: { en: 'Name', ru: 'Название', uk: 'Назва' },
  descr: { en: 'Description', ru: 'Описание', uk: 'Опис' },
  unit: { en: 'Module', ru: 'Модуль', uk: 'Модуль' },
  folder: { en: 'Folder', ru: 'Папка', uk: 'Тека' },
  type: { en: 'Type', ru: 'Тип', uk: 'Тип' },
  required: { en: 'Required', ru: 'Обязательное', uk: 'Обов’язкове' },
  default: { en: 'Default', ru: 'По умолчанию', uk: 'Типово' },
  userId: { en: 'Employee', ru: 'Сотрудник', uk: 'Працівник' },
  groupId: { en: 'Group', ru: 'Группа', uk: 'Група' },
  key: { en: 'Key', ru: 'Ключ', uk: 'Ключ' },
  kind: { en: 'Kind', ru: 'Вид', uk: 'Вид' },
  category: { en: 'Category', ru: 'Категория', uk: 'Категорія' },
  info: { en: 'Description', ru: 'Описание', uk: 'Опис' },
  hiddenFrom: { en: 'Hidden from', ru: 'Скрыта от', uk: 'Прихована від' },
  body: { en: 'Text', ru: 'Текст', uk: 'Текст' },
  topic_list: { en: 'List topics', ru: 'Видеть темы', uk: 'Бачити теми' },
  topic_create: { en: 'Create topics', ru: 'Создавать темы', uk: 'Створювати теми' },
  topic_update: { en: 'Edit topics', ru: 'Изменять темы', uk: 'Змінювати теми' },
  topic_remove: { en: 'Delete topics', ru: 'Удалять темы', uk: 'Видаляти теми' },
  store_read: { en: 'Read records', ru: 'Читать записи', uk: 'Читати записи' },
  store_write: { en: 'Write records', ru: 'Добавлять записи', uk: 'Додавати записи' },
  path: { en: 'Place', ru: 'Место', uk: 'Місце' },
  order: { en: 'Order', ru: 'Порядок', uk: 'Порядок' },
  contains: { en: 'Contains', ru: 'Содержит', uk: 'Містить' },
});

export function valueLabel(key: ValueKey | 'path' | 'order' | 'contains'): string {
  return valueText(key);
}

const KINDS = {
  kCritical: { en: 'Critical', ru: 'Критическая', uk: 'Критична' },
  kDirect: { en: 'Directive', ru: 'Указание', uk: 'Вказівка' },
  kSkill: { en: 'Skill', ru: 'Навык', uk: 'Навичка' },
  kDefault: { en: 'Ordinary', ru: 'Без вида', uk: 'Без виду' },
  kPersonal: { en: 'One person’s work', ru: 'Работа одного сотрудника', uk: 'Робота одного працівника' },
  kShared: { en: 'Joint work', ru: 'Совместная работа', uk: 'Спільна робота' },
};

const t = defineMessages('labels', {
  ...KINDS,
  everyone: { en: 'Everyone', ru: 'Все', uk: 'Усі' },
  group: { en: 'the group {{name}}', ru: 'Группа {{name}}', uk: 'Група {{name}}' },
  userNumber: { en: 'employee no. {{id}}', ru: 'Сотрудник № {{id}}', uk: 'Працівник № {{id}}' },
});

/** A store's own kinds go by their stored word. */
export function kindLabel(kind: string): string {
  return Object.hasOwn(KINDS, kind) ? t(kind as keyof typeof KINDS) : kind;
}

/** `ownerId` is an employee's id, a group's id negated, or 0 for everyone. */
export function ownerLabel(ownerId: number, people: People | undefined): string {
  if (ownerId === 0) return t('everyone');
  const user = people && byId(people.users).get(ownerId);
  const group = people && byId(people.groups).get(-ownerId);
  if (ownerId > 0) return user ? nameOfUser(user) : t('userNumber', { id: ownerId });
  return t('group', { name: group ? nameOfGroup(group) : `#${-ownerId}` });
}

export function tokensText(text: string): string {
  return rowText('tokens', { count: estimateTokens(text) });
}
