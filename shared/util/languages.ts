export const LANGUAGES = ['en', 'ru', 'uk'] as const;

export type Language = (typeof LANGUAGES)[number];

/** The first of these tags, such as `uk-UA`, that Toolroom speaks, or else English. */
export function firstLanguage(tags: readonly string[]): Language {
  return tags.flatMap((tag) => LANGUAGES.filter((language) => tag.startsWith(language)))[0] ?? 'en';
}

/** One short text in the order of `LANGUAGES`, for long lists of them. */
export type Words = readonly [en: string, ru: string, uk: string];
