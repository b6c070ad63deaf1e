import { defineMessages } from './defineMessages.ts';

export const common = defineMessages('common', {
  cancel: { en: 'Cancel', ru: 'Отмена', uk: 'Скасувати' },
  clear: { en: 'Clear', ru: 'Очистить', uk: 'Очистити' },
  close: { en: 'Close', ru: 'Закрыть', uk: 'Закрити' },
  copied: { en: 'Copied', ru: 'Скопировано', uk: 'Скопійовано' },
  copy: { en: 'Copy', ru: 'Копировать', uk: 'Копіювати' },
  delete: { en: 'Delete', ru: 'Удалить', uk: 'Видалити' },
  edit: { en: 'Edit', ru: 'Изменить', uk: 'Змінити' },
  loading: { en: 'Loading…', ru: 'Загрузка…', uk: 'Завантаження…' },
  resize: { en: 'Resize panes', ru: 'Изменить размер панелей', uk: 'Змінити розмір панелей' },
  retry: { en: 'Try again', ru: 'Повторить', uk: 'Повторити' },
  save: { en: 'Save', ru: 'Сохранить', uk: 'Зберегти' },
  search: { en: 'Search', ru: 'Поиск', uk: 'Пошук' },
  noMatch: { en: 'Nothing matches', ru: 'Ничего не найдено', uk: 'Нічого не знайдено' },
  showMore: {
    en: 'Show more ({{count}} left)',
    ru: 'Показать ещё (осталось {{count}})',
    uk: 'Показати ще (залишилося {{count}})',
  },
  yes: { en: 'yes', ru: 'да', uk: 'так' },
  no: { en: 'no', ru: 'нет', uk: 'ні' },
  noFolderAccess: {
    en: 'This browser cannot open a folder. Use Chrome, Edge or the Toolroom app.',
    ru: 'Этот браузер не умеет открывать папки. Используйте Chrome, Edge или приложение Toolroom.',
    uk: 'Цей браузер не вміє відкривати теки. Скористайтеся Chrome, Edge або застосунком Toolroom.',
  },
  notKept: {
    en: 'Your unsaved work could not be stored on this computer. Save it before you quit. {{cause}}',
    ru: 'Не удалось записать черновики на этом компьютере. Сохраните работу перед выходом. {{cause}}',
    uk: 'Не вдалося записати чернетки на цьому комп’ютері. Збережіть роботу перед виходом. {{cause}}',
  },
  crashed: {
    en: 'This part of the window failed',
    ru: 'В этой части окна произошёл сбой',
    uk: 'У цій частині вікна стався збій',
  },
  crashedHint: {
    en: 'Your unsaved changes are kept. Reload the window to go on.',
    ru: 'Несохранённые изменения не потеряны. Перезагрузите окно, чтобы продолжить.',
    uk: 'Незбережені зміни не втрачено. Перезавантажте вікно, щоб продовжити.',
  },
  reload: { en: 'Reload', ru: 'Перезагрузить', uk: 'Перезавантажити' },
  showChoices: { en: 'Show the choices', ru: 'Показать варианты', uk: 'Показати варіанти' },
  results: { en: 'Results', ru: 'Результаты', uk: 'Результати' },
  noChoices: {
    en: 'Nothing matches. Try fewer letters.',
    ru: 'Ничего не найдено. Попробуйте ввести меньше букв.',
    uk: 'Нічого не знайдено. Спробуйте ввести менше літер.',
  },
});
