import { changeOf } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { type RowOf, valuesOf } from '../../../shared/registry/tables.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { SECTION_FLAGS, type SectionFlag } from '../../../shared/repository/flags.ts';
import { editRows } from './draft.ts';
import { currentRegistry, savedRegistry } from './registry.ts';
import { newRowId } from './rowEdits.ts';

type Right = RowOf<'sectionRights'>;

export type FlagEdit = Pick<Right, 'sectionId' | 'userId' | 'groupId'> & { flag: SectionFlag; isSet: boolean };

/** One step of the draft. A holder gets a row with their first flag, and loses it with their last. */
export function setSectionFlags(label: string, edits: readonly FlagEdit[]): void {
  const byHolder = groupBy(edits, ({ sectionId, userId, groupId }) => `${sectionId} ${userId} ${groupId}`);
  const changes = [...byHolder.values()].flatMap((own) => {
    const { sectionId, userId, groupId } = own[0] as FlagEdit;
    const [rows = [], saved = []] = [currentRegistry(), savedRegistry()].map((registry) =>
      childrenOf(registry, 'sectionRights', sectionId).filter(
        (row) => row.userId === userId && row.groupId === groupId,
      ),
    );
    const blank = { ...valuesOf('sectionRights', { userId, groupId }), sectionId, id: saved[0]?.id ?? newRowId() };
    return (rows.length > 0 ? rows : [null]).flatMap((row) => {
      const edited: Right = { ...(row ?? blank), ...Object.fromEntries(own.map(({ flag, isSet }) => [flag, isSet])) };
      const after = SECTION_FLAGS.some((flag) => edited[flag]) ? edited : null;
      return row || after ? changeOf('sectionRights', row, after) : [];
    });
  });
  editRows(label, changes);
}
