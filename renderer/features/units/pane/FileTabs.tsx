import { Box, Stack, Tab, Tabs } from '@mui/material';
import { FileCode, FolderOpen, Library, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isLibrary } from '../../../../shared/units/manifest.ts';
import { useActions } from '../../../model/actions.ts';
import { chooseTab, useTabs } from '../../../model/units/openModule.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { t } from '../messages.ts';
import { discardUnit } from '../saveUnit.ts';
import { OpenUnitDialog } from './OpenUnitDialog.tsx';

type Props = { files: string[]; shown: string | undefined; own: string; unsaved: string[] };

const tabStyle = {
  minHeight: 32,
  px: 1.25,
  gap: 0.75,
  fontSize: 12,
  fontWeight: 400,
  flexDirection: 'row',
  borderRight: 1,
  borderColor: 'divider',
  '&.Mui-selected': { bgcolor: 'background.paper' },
};

export function FileTabs({ files, shown, own, unsaved }: Props): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const close = async (file: string | undefined): Promise<void> => {
    if (!file || file === own || (unsaved.includes(file) && !(await discardUnit(file)))) return;
    useTabs.setState(({ open }) => ({ open: open.filter((name) => name !== file) }));
  };
  const opening = { label: t('open'), icon: FolderOpen, shortcut: '$mod+KeyP' };
  useActions([
    { id: 'module.open', ...opening, run: () => setChoosing(true) },
    { id: 'module.close', label: t('closeTab'), icon: X, disabled: !shown || shown === own, run: () => close(shown) },
  ]);
  return (
    <Stack
      direction="row"
      sx={{
        flex: 'none',
        pr: 0.75,
        alignItems: 'center',
        bgcolor: 'background.chrome',
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <Tabs
        value={shown ?? false}
        onChange={(_event, file: string) => chooseTab(file)}
        variant="scrollable"
        scrollButtons="auto"
        aria-label={t('openFiles')}
        sx={{ flex: 1, minHeight: 32, '& .MuiTabScrollButton-root': { width: 20 } }}
        slotProps={{ indicator: { sx: { top: 0, height: '1px' } } }}
      >
        {files.map((file) => (
          <Tab
            key={file}
            value={file}
            sx={tabStyle}
            onAuxClick={(event) => event.button === 1 && close(file)}
            onKeyDown={(event) => event.key === 'Delete' && close(file)}
            label={
              <>
                {isLibrary(file) ? <Library size={14} /> : <FileCode size={14} />}
                {file}
                {unsaved.includes(file) && (
                  <Box
                    role="img"
                    aria-label={t('unsaved')}
                    sx={{ width: 7, height: 7, borderRadius: 4, bgcolor: 'primary.main' }}
                  />
                )}
                {/* For the mouse only: a tab may hold no button, and Delete closes it from the keyboard. */}
                {file !== own && (
                  <X
                    size={14}
                    data-testid="close-tab"
                    onClick={(event) => {
                      event.stopPropagation();
                      void close(file);
                    }}
                  />
                )}
              </>
            }
          />
        ))}
      </Tabs>
      <IconAction {...opening} onClick={() => setChoosing(true)} />
      {isChoosing && <OpenUnitDialog onClose={() => setChoosing(false)} />}
    </Stack>
  );
}
