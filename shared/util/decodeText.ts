import { Refusal } from './refusal.ts';

// Both Node and browsers have it, but this folder is compiled with the types of neither.
declare const TextDecoder: new (label: string, options: { fatal: true }) => { decode(bytes: Uint8Array): string };

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** UTF-8 bytes as text, without a leading BOM. `name` is how the refusal calls the file. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    // A zero byte is valid UTF-8, but in a text file it means UTF-16.
    if (!bytes.includes(0)) return utf8.decode(bytes);
  } catch {}
  throw new Refusal('invalid', {
    en: `${name} is not utf-8 text - save it in utf-8.`,
    ru: `${name} — не текст в UTF-8. Сохраните его в UTF-8.`,
    uk: `${name} — не текст у UTF-8. Збережіть його в UTF-8.`,
  });
}
