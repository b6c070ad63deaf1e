import { type DragEvent, useState } from 'react';

type DropHandlers = Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void>;

/** Makes an element take files dropped from outside the window. */
export function useFileDrop(onFiles: (files: File[]) => void): { isOver: boolean; handlers: DropHandlers } {
  const [isOver, setOver] = useState(false);
  const taking =
    (then: (event: DragEvent) => void) =>
    (event: DragEvent): void => {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      then(event);
    };
  return {
    isOver,
    handlers: {
      onDragOver: taking((event) => event.stopPropagation()),
      onDragLeave: () => setOver(false),
      onDrop: taking((event) => onFiles([...event.dataTransfer.files])),
    },
  };
}
