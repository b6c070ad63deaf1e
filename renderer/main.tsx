import { applyPreferences } from './features/settings/preferences.ts';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { focusManager } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { boot } from './app/boot.tsx';
import { runAction } from './model/actions.ts';
import { Loading } from './ui/Loading.tsx';

const root = createRoot(document.getElementById('root') as HTMLElement);
root.render(<App View={Loading} />);
void boot().then((View) => root.render(<App View={View} />));

globalThis.toolroom?.onAction(runAction);
addEventListener('languagechange', () => applyPreferences({}));
// A desktop window stays visible while another program edits the store, so regaining focus counts as a return.
addEventListener('focus', () => focusManager.onFocus());
// A new link pasted over this page changes only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());
