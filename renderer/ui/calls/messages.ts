import { defineMessages } from '../../platform/defineMessages.ts';

/** Words for one call, which the console shares. */
export const t = defineMessages('calls', {
  done: { en: 'Done', ru: 'Успех', uk: 'Успіх' },
  no_right: { en: 'May not call tools', ru: 'Нет права вызова', uk: 'Немає права виклику' },
  unknown_tool: { en: 'No such tool', ru: 'Нет инструмента', uk: 'Немає інструмента' },
  unknown_command: { en: 'No such command', ru: 'Нет команды', uk: 'Немає команди' },
  not_granted: { en: 'Not granted', ru: 'Не выдана', uk: 'Не надано' },
  bad_fields: { en: 'Bad fields', ru: 'Ошибка в полях', uk: 'Помилка в полях' },
  bad_files: { en: 'Bad attachments', ru: 'Ошибка в файлах', uk: 'Помилка у файлах' },
  module_refused: { en: 'Command refused', ru: 'Отказ команды', uk: 'Відмова команди' },
  not_rehearsable: { en: 'Cannot be rehearsed', ru: 'Нельзя репетировать', uk: 'Репетиція неможлива' },
  asked_to_apply: { en: 'Asked to confirm', ru: 'Просит подтвердить', uk: 'Просить підтвердити' },
  not_read_only: { en: 'Tried to write', ru: 'Попытка записи', uk: 'Спроба запису' },
  closed: { en: 'Writing is stopped', ru: 'Запись остановлена', uk: 'Запис зупинено' },
  waiting: { en: 'Sent for approval', ru: 'Передан на одобрение', uk: 'Передано на схвалення' },
  changed_since: { en: 'The rows had changed', ru: 'Строки изменились', uk: 'Рядки змінилися' },
  running: { en: 'Running', ru: 'Выполняется', uk: 'Виконується' },
  interrupted: { en: 'Interrupted', ru: 'Прерван', uk: 'Перервано' },
  crashed: { en: 'Crashed', ru: 'Сбой', uk: 'Збій' },
  timed_out: { en: 'Timed out', ru: 'Время вышло', uk: 'Час вичерпано' },
  cancelled: { en: 'Cancelled', ru: 'Отменён', uk: 'Скасовано' },
  unanswered: { en: 'No answer', ru: 'Нет ответа', uk: 'Немає відповіді' },
  rehearsed: { en: 'Rehearsed', ru: 'Репетиция', uk: 'Репетиція' },
  milliseconds: { en: '{{value}} ms', ru: '{{value}} мс', uk: '{{value}} мс' },
  seconds: { en: '{{value}} s', ru: '{{value}} с', uk: '{{value}} с' },
});
