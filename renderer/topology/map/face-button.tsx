import type { CSSProperties, ReactElement } from 'react';
import { type Face, faceInWords, usageInWords } from '../../../shared/map/faces';
import { type Item, isFold } from '../../../shared/map/graph';
import { fitName, monoWidth, TYPE } from '../../../shared/map/text';
import { FillBar } from '../fill-bar';
import { useMap } from './map-context';
import { useIsTerse } from './use-camera';

/** The attributes by which the style sheet draws an outline. */
export function outlineOf({ mark, presence }: Face): Record<string, string | undefined> {
  return { 'data-tone': mark?.tone, 'data-border': mark?.border, 'data-presence': presence };
}

interface FaceButtonProps {
  readonly placeKey: string;
  readonly item: Item;
  readonly face: Face;
  readonly className: 'map-head' | 'map-row';
  /** The width that the title and the ranges share. */
  readonly room: number;
  readonly size: number;
  readonly style: CSSProperties;
}

export function FaceButton({ placeKey, item, face, className, room, size, style }: FaceButtonProps): ReactElement {
  const { selected, highlighted, cursor, choose } = useMap();
  const terse = useIsTerse();
  const { title, aside, notes, mark, detail, fill } = face;
  const shortTitle = terse
    ? fitName(title, TYPE.terse, room)
    : fitName(title, size, room - (aside ? monoWidth(aside, TYPE.note) + 8 : 0));
  const words = faceInWords(item, face);
  const Title = face.presence === 'struck' ? 's' : 'span';
  const usage = fill && (
    <>
      {!mark && <span className="map-usage">{usageInWords(fill)}</span>}
      <FillBar {...fill} />
    </>
  );
  return (
    <button
      type="button"
      tabIndex={-1}
      className={`map-face ${className}`}
      style={style}
      title={words}
      aria-label={highlighted.has(placeKey) ? `${words}, affected` : words}
      aria-pressed={isFold(item) ? undefined : selected.has(placeKey)}
      data-terse={terse || undefined}
      data-kind={item.kind}
      data-name={item.name}
      data-mark={mark?.name}
      data-highlighted={highlighted.has(placeKey) || undefined}
      data-cursor={cursor === placeKey || undefined}
      {...outlineOf(face)}
      onClick={() => choose(item)}
    >
      <span className="map-line">
        <Title className="map-title truncate">{shortTitle}</Title>
        {aside && <span className="map-aside">{aside}</span>}
      </span>
      {notes.map((note, line) => (
        <span key={line} className="map-line map-note">
          <span className="truncate">{terse && aside ? aside : note}</span>
          {usage}
        </span>
      ))}
      {mark && (
        <span className="map-line map-mark">
          <span className="truncate">
            {mark.glyph} {mark.word}
            {detail && <span className="map-detail">{detail}</span>}
          </span>
          {usage}
        </span>
      )}
    </button>
  );
}
