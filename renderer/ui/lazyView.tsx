import { type ComponentType, type ReactNode, useEffect, useState } from 'react';

/**
 * A component whose code is loaded when it is first shown. React's own `lazy` keeps its fallback for 300 ms, which is
 * ten times what a local file takes.
 */
export function lazyView<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  fallback: ReactNode = null,
): ComponentType<Props> {
  let View: ComponentType<Props> | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, at a module's top.
  return function LazyView(props: Props): ReactNode {
    const [outcome, setOutcome] = useState<{ error?: unknown }>();
    const isMissing = View === undefined;
    useEffect(() => {
      if (!isMissing) return;
      load().then(
        (loaded) => {
          View = loaded;
          setOutcome({});
        },
        (error: unknown) => setOutcome({ error }),
      );
    }, [isMissing]);
    if (outcome?.error) throw outcome.error;
    return View ? <View {...props} /> : fallback;
  };
}
