import { expect, test } from 'vitest';
import { startTestStore } from '../../../testing/testStore.ts';

test('Check knows exactly the functions that a module finds', async () => {
  await using shop = await startTestStore();
  await shop.addTool('acme_list', {
    commands: { CmdList: {} },
    php: `function CmdList() {
      $all = get_defined_functions();
      $names = [...$all['internal'], ...array_filter($all['user'], fn($name) => !str_contains($name, chr(92)))];
      sort($names);
      return ['result' => true, 'message' => wordwrap(implode(' ', $names), 118)];
    }`,
  });
  const outcome = await shop.run('ACME_LIST', 'CmdList');
  if (outcome.kind === 'crash') throw new Error(outcome.text);

  await expect(
    '// Written by the test beside it. After a change of the PHP runtime, run that with --update and raise ANALYSER.\n' +
      `export const BUILT_IN_FUNCTIONS = \`${outcome.message}\`;\n`,
  ).toMatchFileSnapshot('./builtInFunctions.ts');
});
