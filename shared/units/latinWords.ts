const CYRILLIC = 'абвгґдеєёжзиіїйклмнопрстуфхцчшщъыьэюя';
const LATIN = 'a b v g g d e ye e zh z i i yi y k l m n o p r s t u f kh ts ch sh shch  y  e yu ya'.split(' ');

/** A name's words in the letters that a module's file name may have. */
export function latinWords(name: string): string[] {
  const letters = [...name.normalize().toLowerCase()].map((letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter);
  return (
    letters
      .join('')
      .normalize('NFD')
      .replace(/[\p{M}'’ʼ]/gu, '')
      .match(/[a-z\d]+/g) ?? ['tool']
  );
}
