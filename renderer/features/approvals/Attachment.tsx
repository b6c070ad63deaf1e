import { Box, Link, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import type { HeldStep } from '../../../shared/api/approvals.ts';
import { saveFile } from '../../platform/files.ts';
import { formatBytes } from '../../platform/format.ts';
import { notifyError } from '../../platform/notify.tsx';
import { describeThing } from '../undo/describe.ts';
import { t } from './messages.ts';
import { attachmentQuery, readAttachment, thingQuery } from './queries.ts';

const PICTURE = /\.(jpe?g|png|gif|webp|avif|bmp)$/i;
const PREVIEWED = { files: 12, bytes: 8e6, height: 128 };

type Place = { id: number; index: number };

/** Drawn on a canvas, so that nothing in an agent's file can run. One that is no picture after all stays blank. */
function Preview({ id, index, name }: Place & { name: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const content = useQuery(attachmentQuery(id, index)).data;
  useEffect(() => {
    if (!content) return;
    createImageBitmap(new Blob([content]), { resizeHeight: PREVIEWED.height, resizeQuality: 'medium' }).then(
      (picture) => canvas.current?.getContext('bitmaprenderer')?.transferFromImageBitmap(picture),
      () => {},
    );
  }, [content]);
  return (
    <Box
      component="canvas"
      ref={canvas}
      role="img"
      aria-label={name}
      sx={{ width: 64, height: 64, objectFit: 'contain', flex: 'none' }}
    />
  );
}

type Props = Place & HeldStep['attachments'][number] & { isKept: boolean };

/** The content is kept only while the request waits. */
export function Attachment({ id, index, isKept, name, bytes, entity, elemId }: Props): ReactNode {
  const thing = { table: entity, id: elemId };
  const owner = useQuery(thingQuery(thing)).data;
  const save = async (): Promise<unknown> => saveFile(name, await readAttachment(id, index));
  return (
    <Stack direction="row" sx={{ alignItems: 'center', gap: 1, mb: 0.5 }}>
      {isKept && PICTURE.test(name) && index < PREVIEWED.files && bytes <= PREVIEWED.bytes && (
        <Preview {...{ id, index, name }} />
      )}
      <div>
        {isKept ? (
          <Link
            component="button"
            title={t('saveAttachment')}
            onClick={() => save().catch(notifyError)}
            sx={{ font: 'inherit', minHeight: 24, textAlign: 'left' }}
          >
            {name}
          </Link>
        ) : (
          name
        )}
        <Box sx={{ color: 'text.secondary' }}>
          {formatBytes(bytes)} · {describeThing(owner ?? thing)}
        </Box>
      </div>
    </Stack>
  );
}
