import type { ReactElement } from 'react';

export function App(): ReactElement {
  return (
    <main>
      <h1>Subnetkeeper</h1>
    </main>
  );
}
