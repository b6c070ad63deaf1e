import { idOf } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { rowName } from '../writes/things.ts';

/** A part with only the rows that `rows` names. Its counts stay those of the whole. */
export function withOnlyRows<Part extends PartHandle>(part: Part, rows: ReadonlySet<string>): Part {
  return {
    ...part,
    async load() {
      const whole = await part.load();
      const pairs = whole.pairs.filter(([before, after]) =>
        rows.has(rowName(part.table, idOf(before ?? after ?? [], whole.keyLength))),
      );
      return { ...whole, pairs };
    },
  };
}
