import { type Camera, visibleRect } from '../../../shared/map/framing';
import { isNetwork } from '../../../shared/map/graph';
import { grown, intersects, type Rect, type Size } from '../../../shared/map/layout/geometry';
import type { Box } from '../../../shared/map/layout/types';
import { type MarkedRect, markedEdges, markedRects, type Pin, pinsOf } from '../../../shared/map/outline';
import type { Palette } from '../../../shared/map/palette';
import type { Picture } from '../../../shared/map/picture';
import { fitName, textWidth } from '../../../shared/map/text';
import { segmentsOf, trunksOf } from '../../../shared/map/trunks';
import type { Emphasis } from './map-context';

const FONT = '"Inter Variable", system-ui, sans-serif';
/** The least zoom at which each detail is drawn. */
const SHOWN_FROM = { rows: 0.1, names: 0.2, rowNames: 0.26 };
const HUB_PEERINGS = 5;
const LABEL = { size: 11, height: 20, glyph: 18 };

/** Draws the map from afar, in pixels of the pane: shapes, and only such words as can be read. */
export class OverviewPainter {
  private readonly trunks: readonly Rect[];
  private readonly strokes: ReturnType<typeof markedEdges>;
  private readonly marked: readonly MarkedRect[];
  private readonly pins: readonly Pin[];
  private readonly hubs: readonly Box[];
  private camera: Camera = { x: 0, y: 0, zoom: 1 };
  private area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private labels: Rect[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly picture: Picture,
    private readonly palette: Palette,
  ) {
    const { edges, boxes } = picture.layout;
    this.trunks = trunksOf(edges.filter(({ curved }) => !curved));
    this.strokes = markedEdges(picture).filter(({ edge }) => !edge.curved);
    this.marked = markedRects(picture);
    this.pins = pinsOf(picture);
    this.hubs = boxes.filter(({ item }) => isNetwork(item) && item.network.peerings.length >= HUB_PEERINGS);
  }

  paint(camera: Camera, pane: Size, emphasis: Emphasis): void {
    const { colour, ink, soft } = this.palette;
    const { layout } = this.picture;
    this.camera = camera;
    this.area = grown(visibleRect(camera, pane), 2 / camera.zoom);
    this.labels = [];
    const boxes = this.inView(layout.boxes);
    const rows = camera.zoom < SHOWN_FROM.rows ? [] : this.inView(boxes.flatMap(rowsOnMap));

    this.fill([this.area], colour('canvas'));
    this.outline(layout.frames, colour('border-strong'));
    this.fill(this.trunks, colour('map-edge'));
    for (const { edge, stroke } of this.strokes) this.fill(segmentsOf(edge), ink(stroke.tone ?? 'grey'), 0.5);
    this.fill(boxes, colour('border-strong'));
    if (camera.zoom >= SHOWN_FROM.rows) this.fill(boxes, colour('surface-raised'), -1);
    this.fill(rows, colour('surface-sunken'));
    for (const rect of this.inView(this.marked)) {
      this.fill([rect], ink(rect.mark.tone));
      if (camera.zoom >= SHOWN_FROM.rows) this.fill([rect], soft(rect.mark.tone), -1);
    }
    this.ring(emphasis.highlighted, colour('amber'));
    this.ring(new Set([...emphasis.selected, emphasis.cursor ?? '']), colour('accent'));

    if (camera.zoom >= SHOWN_FROM.names)
      this.names(
        boxes.map((box) => ({ ...box, height: box.headHeight })),
        600,
      );
    if (camera.zoom >= SHOWN_FROM.rowNames) this.names(rows, 450);
    this.paintLabels();
  }

  private paintLabels(): void {
    const { colour, ink } = this.palette;
    this.context.font = `600 ${LABEL.size}px ${FONT}`;
    const named = this.camera.zoom >= SHOWN_FROM.names;
    const pins = this.inView(this.pins.map(({ box, mark }) => ({ ...box, mark })));
    // The glyphs take their places first, so that no label can hide one.
    const glyphs = pins.map((pin) => this.labelRect(pin, LABEL.glyph));
    for (const [index, pin] of pins.entries()) {
      const words = `${pin.mark.glyph} ${named ? pin.mark.word : fitName(pin.item.name, LABEL.size, 150)}`;
      const others = glyphs.filter((_, other) => other !== index);
      if (this.label(pin, words, ink(pin.mark.tone), colour('on-solid'), others)) continue;
      this.chip(this.labelRect(pin, LABEL.glyph), pin.mark.glyph, ink(pin.mark.tone), colour('on-solid'));
    }
    for (const frame of this.inView(this.picture.layout.frames)) {
      const room = frame.width * this.camera.zoom;
      const corner = {
        ...frame,
        x: Math.max(frame.x, this.area.x),
        y: Math.max(frame.y, this.area.y + 12 / this.camera.zoom),
      };
      if (room > 70)
        this.label(
          corner,
          fitName(frame.item.name, LABEL.size, room - 16),
          colour('canvas'),
          colour('text-muted'),
          glyphs,
        );
    }
    for (const hub of named ? [] : this.inView(this.hubs)) {
      this.label(hub, fitName(hub.item.name, LABEL.size, 150), colour('text'), colour('canvas'), glyphs);
    }
  }

  private inView<Shape extends Rect>(shapes: readonly Shape[]): Shape[] {
    return shapes.filter((shape) => intersects(this.area, shape));
  }

  /** On whole pixels and at least one thick, which is both sharp and quick to fill. */
  private onPane({ x, y, width, height }: Rect): Rect {
    const { zoom } = this.camera;
    return {
      x: Math.round(x * zoom + this.camera.x),
      y: Math.round(y * zoom + this.camera.y),
      width: Math.max(1, Math.round(width * zoom)),
      height: Math.max(1, Math.round(height * zoom)),
    };
  }

  private fill(rects: readonly Rect[], colour: string, growth = 0): void {
    this.context.fillStyle = colour;
    for (const rect of this.inView(rects)) {
      const { x, y, width, height } = grown(this.onPane(rect), growth);
      this.context.fillRect(x, y, width, height);
    }
  }

  private outline(rects: readonly Rect[], colour: string): void {
    const sides = this.inView(rects).flatMap((rect) => [
      { ...rect, height: 0 },
      { ...rect, width: 0 },
      { ...rect, y: rect.y + rect.height, height: 0 },
      { ...rect, x: rect.x + rect.width, width: 0 },
    ]);
    this.fill(sides, colour);
  }

  private ring(keys: ReadonlySet<string>, colour: string): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = 2;
    for (const place of this.inView([...keys].flatMap((key) => this.picture.layout.placeOf(key) ?? []))) {
      const { x, y, width, height } = grown(this.onPane(place), 2);
      this.context.strokeRect(x, y, width, height);
    }
  }

  private names(shapes: readonly (Rect & Pick<Box, 'item'>)[], weight: number): void {
    const size = this.camera.zoom < 0.33 ? 10 : 11;
    this.context.font = `${weight} ${size}px ${FONT}`;
    this.context.fillStyle = this.palette.colour('text');
    for (const shape of shapes) {
      const { x, y, width, height } = this.onPane(shape);
      if (height >= size - 1)
        this.context.fillText(fitName(shape.item.name, size, width - 6), x + 4, y + Math.round(height / 2) + 4);
    }
  }

  private labelRect(anchor: Rect, width: number): Rect {
    const { x, y } = this.onPane(anchor);
    return { x: x + 2, y: y - LABEL.height + 4, width, height: LABEL.height - 2 };
  }

  /** False if it would cover another label. */
  private label(anchor: Rect, words: string, ground: string, ink: string, reserved: readonly Rect[]): boolean {
    const rect = this.labelRect(anchor, textWidth(words, LABEL.size) + 10);
    if ([this.labels, reserved].some((taken) => taken.some((other) => intersects(other, rect)))) return false;
    this.labels.push(rect);
    this.chip(rect, words, ground, ink);
    return true;
  }

  private chip({ x, y, width, height }: Rect, words: string, ground: string, ink: string): void {
    const { context } = this;
    context.fillStyle = ground;
    context.beginPath();
    context.roundRect(x, y, width, height, 5);
    context.fill();
    context.fillStyle = ink;
    context.fillText(words, x + 5, y + 13);
  }
}

function rowsOnMap(box: Box): Box['rows'] {
  return box.rows.map((row) => ({ ...row, x: box.x + row.x, y: box.y + row.y }));
}
