import { Alert, Box, Button, Dialog, DialogActions, DialogContentText, DialogTitle } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { discardFiles, rebaseFile } from '../../../model/units/unsaved.ts';
import { common } from '../../../platform/common.ts';
import { DiffView } from '../../../ui/monaco/DiffView.tsx';
import { t } from '../messages.ts';
import { languageOf, type OpenFile } from '../useFile.ts';

/** The file changed under unsaved text. Nothing is saved until the person has seen both and chosen. */
export function DiskChange({ file }: { file: OpenFile }): ReactNode {
  const [isComparing, setComparing] = useState(false);
  const { name, saved = null, text } = file;
  const title = t(saved === null ? 'deletedOnDisk' : 'changedOnDisk', { file: name });
  const compare = (
    <Button color="inherit" onClick={() => setComparing(true)}>
      {t('compare')}
    </Button>
  );
  return (
    <>
      <Alert severity="warning" action={compare} sx={{ flex: 'none', borderRadius: 0 }}>
        {title}
      </Alert>
      <Dialog open={isComparing} fullWidth maxWidth="lg" onClose={() => setComparing(false)}>
        <DialogTitle>{title}</DialogTitle>
        <DialogContentText sx={{ px: 2.5, pb: 1.5 }}>{t('compareHint')}</DialogContentText>
        <Box sx={{ height: '60vh', borderTop: 1, borderColor: 'divider' }}>
          <DiffView before={saved ?? ''} after={text ?? ''} language={languageOf(name)} label={title} />
        </Box>
        <DialogActions>
          <Button variant="outlined" onClick={() => setComparing(false)}>
            {common('cancel')}
          </Button>
          <Button variant="outlined" color="error" onClick={() => discardFiles([name])}>
            {t('takeDisk')}
          </Button>
          <Button variant="contained" onClick={() => rebaseFile(name, saved)}>
            {t('keepMine')}
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}
