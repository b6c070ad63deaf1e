import { CssBaseline, GlobalStyles, ThemeProvider, useColorScheme } from '@mui/material';
import { QueryClientProvider } from '@tanstack/react-query';
import { LucideProvider } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { usePreferences } from '../features/settings/preferences.ts';
import { OpeningDialog } from '../features/start/OpeningDialog.tsx';
import { currentLanguage } from '../platform/defineMessages.ts';
import { Notices } from '../platform/notify.tsx';
import { queryClient } from '../platform/queryClient.ts';
import { Confirmation } from '../ui/confirm.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { MONO_FONT, theme } from '../ui/theme/theme.ts';
import type { View } from './boot.tsx';

function WithPreferences({ View }: { View: View }): ReactNode {
  const { theme: mode } = usePreferences();
  const { setMode } = useColorScheme();
  useLayoutEffect(() => setMode(mode), [mode, setMode]);
  return (
    <ErrorBoundary key={currentLanguage()}>
      <View />
      <OpeningDialog />
    </ErrorBoundary>
  );
}

export function App({ View }: { View: View }): ReactNode {
  return (
    <ThemeProvider theme={theme} storageManager={null} noSsr disableTransitionOnChange>
      <CssBaseline enableColorScheme />
      <GlobalStyles styles={{ ':root': { '--font-mono': MONO_FONT } }} />
      <QueryClientProvider client={queryClient}>
        <LucideProvider size={16} strokeWidth={1.75}>
          <WithPreferences View={View} />
          <Confirmation />
          <Notices />
        </LucideProvider>
      </QueryClientProvider>
    </ThemeProvider>
  );
}
