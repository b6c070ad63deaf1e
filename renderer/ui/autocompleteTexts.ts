import { common } from '../platform/common.ts';

/** Props for an `Autocomplete`, whose own words are English in every language. */
export function autocompleteTexts(): Record<'openText' | 'closeText' | 'clearText' | 'noOptionsText', string> {
  return {
    openText: common('showChoices'),
    closeText: common('close'),
    clearText: common('clear'),
    noOptionsText: common('noMatch'),
  };
}
