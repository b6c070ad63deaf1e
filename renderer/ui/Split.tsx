import { styled } from '@mui/material';
import { Fragment, type ReactNode } from 'react';
import { Group, type Layout, Panel, Separator } from 'react-resizable-panels';
import { common } from '../platform/common.ts';
import { persisted } from '../platform/persisted.ts';

/** Sizes are pixels, or text such as `30%`. A pane with no `size` takes what is left. */
type SplitPane = { id: string; size?: number | string; min?: number | string; content: ReactNode };

type Props = { id: string; direction?: 'horizontal' | 'vertical'; panes: (SplitPane | false)[] };

const useLayouts = persisted<Record<string, Layout>>('layouts', {});

const Handle = styled(Separator)(({ theme }) => ({
  flexBasis: '1px !important',
  zIndex: 3,
  backgroundColor: theme.vars.palette.divider,
  '&[data-separator="hover"], &[data-separator="active"], &:focus-visible': {
    outline: `1px solid ${theme.vars.palette.primary.main}`,
    outlineOffset: 0,
    backgroundColor: theme.vars.palette.primary.main,
  },
}));

const paneStyle = { display: 'flex', flexDirection: 'column', height: '100%', overflow: 'hidden' } as const;

/** Resizable panes that keep their size across restarts. */
export function Split({ id, direction = 'horizontal', panes }: Props): ReactNode {
  const shown = panes.filter((pane) => pane !== false);
  const layoutName = [id, ...shown.map((pane) => pane.id)].join(' ');
  return (
    <Group
      orientation={direction}
      style={{ flex: 1, minHeight: 0, minWidth: 0 }}
      defaultLayout={useLayouts.getState()[layoutName]}
      onLayoutChanged={(layout, { isUserInteraction }) => {
        if (isUserInteraction) useLayouts.setState({ [layoutName]: layout });
      }}
    >
      {shown.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && <Handle aria-label={common('resize')} />}
          <Panel id={`${id}-${pane.id}`} defaultSize={pane.size} minSize={pane.min ?? 80} style={paneStyle}>
            {pane.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
