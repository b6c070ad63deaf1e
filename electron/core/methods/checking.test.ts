import { expect, test } from 'vitest';
import { BIN, checkBin } from '../../testing/unitsOf.ts';

test('a library that a module loads itself is not reported as missing', () => {
  const library = { code: '<?php namespace ACME_INC_LATE; function Done() {}' };
  const codesOf = (first: string) => {
    const code = `<?php namespace ACME_AGENT_BIN; function CmdList() { ${first} return \\ACME_INC_LATE\\Done(); }`;
    return checkBin({ CmdList: {} }, { [BIN]: { code }, 'acme_inc_late.php': library }).map((found) => found.code);
  };
  expect(codesOf('')).toEqual(['undeclared']);
  expect(codesOf("MELBIS()->UnitInc('acme_inc_late');")).toEqual([]);
});
