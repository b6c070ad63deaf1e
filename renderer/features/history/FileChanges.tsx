import { Box, ButtonBase } from '@mui/material';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type FileChange, NOT_UTF8 } from '../../../shared/registry/changeSet.ts';
import { MarkIcon } from '../../model/draft/MarkIcon.tsx';
import { DiffView } from '../../ui/monaco/DiffView.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { Paged } from '../review/Section.tsx';

/** Changed files of `units/`, of which one at a time opens as a comparison. */
export function FileChanges({ files, opensFirst }: { files: readonly FileChange[]; opensFirst?: boolean }): ReactNode {
  const [opened, setOpened] = useState(opensFirst ? files[0]?.name : undefined);
  return (
    <Paged items={files}>
      {({ name, before, after }) => (
        <Box key={name} sx={{ border: 1, borderColor: 'divider', borderRadius: 1, overflow: 'hidden' }}>
          <ButtonBase
            aria-expanded={opened === name}
            onClick={() => setOpened(opened === name ? undefined : name)}
            sx={{ ...mono, width: '100%', px: 1.5, py: 1, gap: 1, justifyContent: 'flex-start' }}
          >
            <MarkIcon mark={before === null ? 'added' : after === null ? 'deleted' : 'changed'} />
            {name}
            {opened === name ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
          </ButtonBase>
          {opened === name && (
            <Box sx={{ height: 340, borderTop: 1, borderColor: 'divider' }}>
              <DiffView
                before={before?.replace(NOT_UTF8, '') ?? ''}
                after={after?.replace(NOT_UTF8, '') ?? ''}
                language={name.endsWith('.json') ? 'json' : 'php'}
                label={name}
              />
            </Box>
          )}
        </Box>
      )}
    </Paged>
  );
}
