import { useEffect, useState } from 'react';
import { messageOf } from '../state/backend';

interface Loaded<Result> {
  readonly result?: Result;
  readonly problem?: string;
}

/** What a tab asks the backend when it opens. Both parts are missing until the reply comes. */
export function useLoaded<Result>(load: () => Promise<Result>): Loaded<Result> {
  const [loadOnce] = useState(() => load);
  const [loaded, setLoaded] = useState<Loaded<Result>>({});
  useEffect(() => {
    loadOnce().then(
      (result) => setLoaded({ result }),
      (error: unknown) => setLoaded({ problem: messageOf(error) }),
    );
  }, [loadOnce]);
  return loaded;
}
