/**
 * Monaco ships no Ukrainian, and its Russian has gaps. These are the labels of a comparison's folded lines, which owners
 * meet too. Monaco knows a label by its number, and a test holds each number to its English text.
 */
export const LABELS: Record<number, { en: string; ru: string; uk: string }> = {
  140: { en: 'Fold Unchanged Region', ru: 'Свернуть неизменённые строки', uk: 'Згорнути незмінені рядки' },
  141: { en: '{0} hidden lines', ru: 'Скрытые строки ({0})', uk: 'Приховані рядки ({0})' },
  142: {
    en: 'Click or drag to show more above',
    ru: 'Щёлкните или потяните, чтобы показать больше выше',
    uk: 'Клацніть або потягніть, щоб показати більше вгорі',
  },
  143: { en: 'Show Unchanged Region', ru: 'Показать неизменённые строки', uk: 'Показати незмінені рядки' },
  144: {
    en: 'Click or drag to show more below',
    ru: 'Щёлкните или потяните, чтобы показать больше ниже',
    uk: 'Клацніть або потягніть, щоб показати більше внизу',
  },
  145: { en: 'Collapse unchanged lines', ru: 'Свернуть неизменённые строки', uk: 'Згорнути незмінені рядки' },
  146: { en: 'Show {0} hidden lines', ru: 'Показать скрытые строки ({0})', uk: 'Показати приховані рядки ({0})' },
  147: { en: '{0} hidden lines', ru: 'Скрытые строки ({0})', uk: 'Приховані рядки ({0})' },
  148: { en: 'Double click to unfold', ru: 'Щёлкните дважды, чтобы развернуть', uk: 'Клацніть двічі, щоб розгорнути' },
  149: { en: 'Collapse unchanged lines', ru: 'Свернуть неизменённые строки', uk: 'Згорнути незмінені рядки' },
};
