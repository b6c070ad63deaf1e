import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { say } from '../electron/server/oauth/wordings.ts';

function wordsIn(file: string, key: string): Record<string, string> {
  const found = new RegExp(`${key}: \\{ en: '(?<en>.+?)', ru: '(?<ru>.+?)', uk: '(?<uk>.+?)' \\}`);
  return { ...found.exec(readFileSync(file, 'utf8'))?.groups };
}

test.each(['en', 'ru', 'uk'])(
  "the consent page names a screen and a key's kind as the window does (%s)",
  (language) => {
    const screen = wordsIn('renderer/app/messages.ts', 'connect')[language];
    for (const wording of [say.caution, say.answered]) expect(wording[language]).toContain(screen);
    expect(say.agentKey[language]).toContain(
      wordsIn('renderer/features/connect/messages.ts', "'scope.full'")[language],
    );
  },
);
