import { Box, Button } from '@mui/material';
import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { common } from '../platform/common.ts';
import { errorText } from '../platform/errorText.ts';
import { EmptyState } from './EmptyState.tsx';
import { Loading } from './Loading.tsx';
import { mono } from './theme/theme.ts';

type State = { failure: string | null };

/** Confines a wait or a bug to one pane, so that the rest of the window can still save the person's work. */
export class ErrorBoundary extends Component<{ children: ReactNode; fallback?: ReactNode }, State> {
  override state: State = { failure: null };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: errorText(error) };
  }

  override render(): ReactNode {
    const { children, fallback = <Loading /> } = this.props;
    if (this.state.failure === null) return <Suspense fallback={fallback}>{children}</Suspense>;
    const actions = (
      <>
        <Button onClick={() => this.setState({ failure: null })}>{common('retry')}</Button>
        <Button variant="outlined" onClick={() => location.reload()}>
          {common('reload')}
        </Button>
      </>
    );
    return (
      <EmptyState icon={CircleAlert} title={common('crashed')} action={actions}>
        {common('crashedHint')}
        <Box sx={{ ...mono, mt: 1, overflowWrap: 'anywhere' }}>{this.state.failure}</Box>
      </EmptyState>
    );
  }
}
