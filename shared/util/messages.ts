import { memoize } from 'es-toolkit';
import i18next from 'i18next';
import { firstLanguage, LANGUAGES, type Language } from './languages.ts';

type SlavicPlural = { one: string; few: string; many: string; other?: string };

type Message =
  | Record<Language, string>
  | { en: { one: string; other: string }; ru: SlavicPlural | string; uk: SlavicPlural | string };

type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

void i18next.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  // React escapes text itself.
  interpolation: { escapeValue: false },
});

function resourcesOf(key: string, text: Message[Language]): [string, string][] {
  if (typeof text === 'string') return [[key, text]];
  return Object.entries(text).map(([form, wording]) => [`${key}_${form}`, wording]);
}

/** Registers a feature's labels. Call the result while rendering: the window is drawn anew when the language changes. */
export function defineMessages<Key extends string>(ns: string, messages: Record<Key, Message>): Translate<Key> {
  for (const language of LANGUAGES) {
    const entries = Object.entries<Message>(messages).flatMap(([key, message]) => resourcesOf(key, message[language]));
    i18next.addResourceBundle(language, ns, Object.fromEntries(entries));
  }
  // A grid asks for the same few labels hundreds of times in a frame.
  const labelsIn = memoize((_language: string) => memoize((key: string): string => i18next.t(key, { ns })));
  return (key, values) => {
    if (!values) return labelsIn(i18next.language)(key);
    const count = typeof values.count === 'number' ? values.count : undefined;
    // Values go under `replace`, so that one named like an option of i18next stays a value.
    const replace = count === undefined ? { ...values } : { ...values, count: count.toLocaleString(i18next.language) };
    return i18next.t(key as string, { ns, count, replace });
  };
}

export function currentLanguage(): Language {
  return i18next.language as Language;
}

/** Switches to the chosen language, or to the first of the system's that Toolroom speaks. */
export function chooseLanguage(choice: Language | 'system', systemTags: readonly string[]): void {
  void i18next.changeLanguage(choice === 'system' ? firstLanguage(systemTags) : choice);
}
