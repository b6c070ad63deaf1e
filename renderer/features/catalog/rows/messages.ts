import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('rows', {
  newTool: { en: 'New tool', ru: 'Новый инструмент', uk: 'Новий інструмент' },
  newFolder: { en: 'New folder', ru: 'Новая папка', uk: 'Нова тека' },
  newCommand: { en: 'New command', ru: 'Новая команда', uk: 'Нова команда' },
  newField: { en: 'New field', ru: 'Новое поле', uk: 'Нове поле' },
  unnamed: { en: '(no name)', ru: '(без названия)', uk: '(без назви)' },
  orphans: { en: 'Left behind', ru: 'Без родителя', uk: 'Без батьківського запису' },
  duplicate: { en: 'Duplicate', ru: 'Дублировать', uk: 'Дублювати' },
  paste: { en: 'Paste', ru: 'Вставить', uk: 'Вставити' },
  copied: {
    en: { one: '{{count}} row copied', other: '{{count}} rows copied' },
    ru: {
      one: 'Скопирована {{count}} строка',
      few: 'Скопированы {{count}} строки',
      many: 'Скопировано {{count}} строк',
    },
    uk: {
      one: 'Скопійовано {{count}} рядок',
      few: 'Скопійовано {{count}} рядки',
      many: 'Скопійовано {{count}} рядків',
    },
  },
  moveUp: { en: 'Move up', ru: 'Переместить выше', uk: 'Перемістити вище' },
  moveDown: { en: 'Move down', ru: 'Переместить ниже', uk: 'Перемістити нижче' },
  moveTo: { en: 'Move to…', ru: 'Перенести в…', uk: 'Перенести до…' },
  moveTo_nodes: { en: 'Move to which folder?', ru: 'В какую папку перенести?', uk: 'До якої теки перенести?' },
  moveTo_sections: { en: 'Move to which folder?', ru: 'В какую папку перенести?', uk: 'До якої теки перенести?' },
  moveTo_commands: {
    en: 'Move to which tool?',
    ru: 'В какой инструмент перенести?',
    uk: 'До якого інструмента перенести?',
  },
  moveTo_fields: { en: 'Move to which command?', ru: 'В какую команду перенести?', uk: 'До якої команди перенести?' },
  topLevel: { en: 'Top level', ru: 'Верхний уровень', uk: 'Верхній рівень' },
  discard: { en: 'Take the change back', ru: 'Отменить изменение', uk: 'Скасувати зміну' },
  restore: { en: 'Restore', ru: 'Вернуть', uk: 'Повернути' },
  stepEdit: { en: 'Edit {{name}}', ru: 'Правка {{name}}', uk: 'Редагування {{name}}' },
  stepMove: { en: 'Move', ru: 'Перемещение', uk: 'Переміщення' },
  notForUser: { en: 'Not granted to {{login}}', ru: 'Не выдано: {{login}}', uk: 'Не надано: {{login}}' },
});
