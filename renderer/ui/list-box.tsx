import './list-box.css';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useId, useMemo, useRef } from 'react';
import { formatNumber } from '../../shared/text/words';

export interface ListSection<Item> {
  readonly title: string;
  readonly count: number;
  readonly items: readonly Item[];
}

interface ListBoxProps<Item> {
  readonly label: string;
  readonly sections: readonly ListSection<Item>[];
  readonly selectedKey: string | undefined;
  renderItem(item: Item): ReactNode;
  onSelect(item: Item): void;
}

interface Row<Item> {
  readonly section: ListSection<Item>;
  /** Missing in a heading. */
  readonly item?: Item;
}

const HEADING_HEIGHT = 36;
const ITEM_HEIGHT = 50;
const MOVES: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Number.MAX_SAFE_INTEGER,
  Home: -Number.MAX_SAFE_INTEGER,
};

/** A virtual list of rows under headings. It is one stop for Tab, and the arrow keys move within it. */
export function ListBox<Item extends { readonly key: string }>(props: ListBoxProps<Item>): ReactElement {
  const { sections, selectedKey, onSelect } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(
    () =>
      sections.flatMap((section): Row<Item>[] => [{ section }, ...section.items.map((item) => ({ section, item }))]),
    [sections],
  );
  const selected = selectedKey === undefined ? -1 : rows.findIndex((row) => row.item?.key === selectedKey);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index]?.item ? ITEM_HEIGHT : HEADING_HEIGHT),
    // A new function makes the virtualizer work out the sizes again.
    getItemKey: useMemo(() => (index: number) => rows[index]?.item?.key ?? index, [rows]),
    // A screen reader needs the selected row to exist even while it is out of sight.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), Math.max(selected, 0)])].sort((a, b) => a - b),
    scrollPaddingStart: HEADING_HEIGHT,
    overscan: 6,
  });

  useEffect(() => {
    if (selected >= 0) virtualizer.scrollToIndex(selected);
  }, [selected, virtualizer]);

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const items = sections.flatMap((section) => section.items);
    const position = items.findIndex((item) => item.key === selectedKey) + move;
    const next = items[Math.max(0, Math.min(position, items.length - 1))];
    if (next) onSelect(next);
  }

  return (
    <div
      ref={scroller}
      className="list-box"
      role="listbox"
      tabIndex={0}
      aria-label={props.label}
      aria-activedescendant={selected >= 0 ? `${id}-${selected}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtualizer.getTotalSize() + 8 }}>
        {virtualizer.getVirtualItems().map(({ index, key, start }) => {
          const { section, item } = rows[index] ?? {};
          if (!item) {
            return (
              <div key={key} className="list-heading" style={{ top: start, height: HEADING_HEIGHT }} aria-hidden>
                <span className="truncate">{section?.title}</span>
                <span className="list-count">{formatNumber(section?.count ?? 0)}</span>
              </div>
            );
          }
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus and takes the keys.
            <div
              key={key}
              id={`${id}-${index}`}
              className="list-item"
              ref={virtualizer.measureElement}
              data-index={index}
              style={{ top: start, minHeight: ITEM_HEIGHT }}
              role="option"
              aria-selected={index === selected}
              onClick={() => onSelect(item)}
            >
              {props.renderItem(item)}
              <span className="visually-hidden">{section?.title}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
