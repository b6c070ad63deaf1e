import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { boot } from './boot.tsx';
import { runAction } from './shell/actions.ts';
import { Loading } from './ui/Loading.tsx';

const root = createRoot(document.getElementById('root') as HTMLElement);
root.render(<App View={Loading} />);
void boot().then((View) => root.render(<App View={View} />));

globalThis.toolroom?.onAction(runAction);
// A new link pasted over this page changes only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());
