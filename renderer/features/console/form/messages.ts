import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('consoleForm', {
  fieldGroup: { en: 'Field {{name}}', ru: 'Поле {{name}}', uk: 'Поле {{name}}' },
  required: { en: 'required', ru: 'обязательное', uk: 'обов’язкове' },
  notSent: { en: 'Not sent', ru: 'Не передаётся', uk: 'Не передається' },
  notSentDefault: {
    en: 'Not sent (default {{value}})',
    ru: 'Не передаётся (будет {{value}})',
    uk: 'Не передається (буде {{value}})',
  },
  listByCommas: { en: 'values with commas between', ru: 'значения через запятую', uk: 'значення через кому' },
  listByLines: { en: 'one value a line', ru: 'по значению в строке', uk: 'по значенню в рядку' },
  rowsByLines: {
    en: 'drop a spreadsheet, or type one object a line',
    ru: 'перетащите таблицу или введите по объекту в строке',
    uk: 'перетягніть таблицю або введіть по об’єкту в рядку',
  },
  sendEmptyText: { en: 'Send empty text', ru: 'Передать пустой текст', uk: 'Передати порожній текст' },
  emptyTextSent: { en: 'Empty text is sent', ru: 'Передаётся пустой текст', uk: 'Передається порожній текст' },
  doNotSend: { en: 'Do not send', ru: 'Не передавать', uk: 'Не передавати' },
  replaced: {
    en: 'The form now holds the fields of that call.',
    ru: 'В форме теперь поля этого вызова.',
    uk: 'У формі тепер поля цього виклику.',
  },
  notKept: {
    en: 'Not kept with that call, so give them again: {{names}}',
    ru: 'С этим вызовом не сохранилось, укажите заново: {{names}}',
    uk: 'З цим викликом не збереглося, вкажіть заново: {{names}}',
  },
  filesRemoved: {
    en: 'Taken out of the form: {{names}}',
    ru: 'Из формы убрано: {{names}}',
    uk: 'З форми прибрано: {{names}}',
  },
  needsElement: {
    en: 'Give the elem_id of {{name}}: the id of the row that it belongs to.',
    ru: 'Укажите elem_id для {{name}}: id строки, к которой относится файл.',
    uk: 'Вкажіть elem_id для {{name}}: id рядка, до якого належить файл.',
  },
  bringBack: { en: 'Bring mine back', ru: 'Вернуть мои', uk: 'Повернути мої' },
  pick: { en: 'Pick', ru: 'Выбрать', uk: 'Вибрати' },
  noFields: { en: 'This command takes no fields.', ru: 'У этой команды нет полей.', uk: 'Ця команда не має полів.' },
  fieldsAsJson: { en: 'Fields as JSON', ru: 'Поля в JSON', uk: 'Поля в JSON' },
  notJson: { en: 'Not whole JSON: {{cause}}', ru: 'Ошибка в JSON: {{cause}}', uk: 'Помилка в JSON: {{cause}}' },
  alsoFiles: {
    en: 'Sent with these, from the form: {{names}}',
    ru: 'Вместе с ними из формы: {{names}}',
    uk: 'Разом із ними з форми: {{names}}',
  },
  rowsFromFile: { en: 'Take rows from a file', ru: 'Взять строки из файла', uk: 'Узяти рядки з файлу' },
  rowCount: {
    en: { one: '{{count}} row', other: '{{count}} rows' },
    ru: { one: '{{count}} строка', few: '{{count}} строки', many: '{{count}} строк' },
    uk: { one: '{{count}} рядок', few: '{{count}} рядки', many: '{{count}} рядків' },
  },
  notRows: {
    en: '{{name}} holds neither one JSON object a line nor a JSON list. {{cause}}.',
    ru: 'В {{name}} нужен один объект JSON в строке или список JSON. {{cause}}.',
    uk: 'У {{name}} потрібен один об’єкт JSON у рядку або список JSON. {{cause}}.',
  },
  dropFiles: {
    en: 'Drop files here, or choose them',
    ru: 'Перетащите файлы сюда или выберите их',
    uk: 'Перетягніть файли сюди або виберіть їх',
  },
  detach: { en: 'Remove the file', ru: 'Убрать файл', uk: 'Прибрати файл' },
  extraKeys: { en: 'Other keys, as JSON', ru: 'Другие ключи, в JSON', uk: 'Інші ключі, в JSON' },
  extraIsObject: {
    en: 'write the other keys as a JSON object, or leave them empty.',
    ru: 'запишите другие ключи как объект JSON или оставьте поле пустым.',
    uk: 'запишіть інші ключі як об’єкт JSON або залиште поле порожнім.',
  },
  needsFile: { en: 'Attach at least one file.', ru: 'Приложите хотя бы один файл.', uk: 'Додайте хоча б один файл.' },
  tooManyFiles: {
    en: 'A call takes {{limit}} files at most.',
    ru: 'В одном вызове не больше {{limit}} файлов.',
    uk: 'В одному виклику не більше {{limit}} файлів.',
  },
  fileTooLarge: {
    en: '{{name}} is larger than {{limit}}. Split it or choose a smaller file.',
    ru: '{{name}} больше {{limit}}. Разделите его или выберите файл поменьше.',
    uk: '{{name}} більший за {{limit}}. Розділіть його або виберіть менший файл.',
  },
  fileGone: {
    en: 'The copy of {{name}} is no longer kept. Remove it from the form and add it again.',
    ru: 'Копия {{name}} не сохранилась. Уберите её из формы и добавьте снова.',
    uk: 'Копія {{name}} не збереглася. Приберіть її з форми й додайте знову.',
  },
});
