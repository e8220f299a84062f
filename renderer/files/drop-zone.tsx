import './drop-zone.css';
import { FileDown } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { openDropped } from './open';

/** Takes files that are dropped anywhere in the window. */
export function DropZone(): ReactElement | null {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    function onFiles(type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    }
    onFiles('dragover', () => setHovering(true));
    onFiles('dragleave', (event) => setHovering(event.relatedTarget !== null));
    onFiles('drop', (event) => {
      setHovering(false);
      if (event.dataTransfer) void openDropped(event.dataTransfer);
    });
    return () => listening.abort();
  }, []);

  if (!hovering) return null;
  return (
    <div className="drop-zone">
      <FileDown size={36} aria-hidden />
      <strong>Drop to open</strong>
      <span>State, changes and parameters are told apart by their content.</span>
    </div>
  );
}
