import { expect, test } from 'vitest';
import { methodGroups } from './melbisMethods.ts';

const HEAD = `<!-- Generated from shared/units/melbisMethods.ts. Update with: npx vitest run shared/units/melbisMethods -u -->

# The methods of MELBIS()

[The runtime](runtime.md) has the rules that they share.
`;

test("the manual's reference is the list that the editor completes from", async () => {
  const asCode = (summary: string) => summary.replace(/\$\w+|\[\]|\b\w+_[\w*]+|<\w+>\w*/g, '`$&`');
  const sections = Object.entries(methodGroups).map(([title, methods]) => {
    const rows = Object.entries(methods).map(
      ([name, [parameters, summary]]) => `| \`${name}(${parameters})\` | ${asCode(summary)} |\n`,
    );
    return `\n## ${title}\n\n| Method | What it does or gives |\n|---|---|\n${rows.join('')}`;
  });
  await expect(HEAD + sections.join('')).toMatchFileSnapshot('../../docs/methods.md');
});
