import { type Camera, visibleRect } from '../../../shared/map/framing';
import { grown, intersects, type Point, type Rect, type Size } from '../../../shared/map/layout/geometry';

const FONT = '"Inter Variable", system-ui, sans-serif';

/** Draws shapes of the map on a canvas, for one frame. It skips what is out of view. */
export class Pen {
  readonly area: Rect;
  readonly zoom: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
    pane: Size,
  ) {
    this.zoom = camera.zoom;
    this.area = grown(visibleRect(camera, pane), 2 / camera.zoom);
  }

  inView<Shape extends Rect>(shapes: readonly Shape[]): Shape[] {
    return shapes.filter((shape) => intersects(this.area, shape));
  }

  /** On whole pixels and at least one thick, which is both sharp and quick to fill. */
  onPane({ x, y, width, height }: Rect): Rect {
    const { camera, zoom } = this;
    const [left, top] = [Math.round(x * zoom), Math.round(y * zoom)];
    return {
      x: left + Math.round(camera.x),
      y: top + Math.round(camera.y),
      width: Math.max(1, Math.round((x + width) * zoom) - left),
      height: Math.max(1, Math.round((y + height) * zoom) - top),
    };
  }

  /** `growth` is in pixels. */
  fill(rects: readonly Rect[], colour: string, growth = 0): void {
    this.context.fillStyle = colour;
    for (const rect of this.inView(rects)) {
      const { x, y, width, height } = this.onPane(rect);
      this.context.fillRect(x - growth, y - growth, width + 2 * growth, height + 2 * growth);
    }
  }

  outline(rects: readonly Rect[], colour: string, thickness = 1): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = thickness;
    for (const rect of this.inView(rects)) {
      const { x, y, width, height } = grown(this.onPane(rect), thickness / 2);
      this.context.strokeRect(x, y, width, height);
    }
  }

  line(points: readonly Point[], colour: string, thickness: number, dashed = false): void {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = thickness;
    context.setLineDash(dashed ? [5, 3] : []);
    context.beginPath();
    for (const point of points) {
      const { x, y } = this.onPane({ ...point, width: 0, height: 0 });
      context.lineTo(x + thickness / 2, y + thickness / 2);
    }
    context.stroke();
    context.setLineDash([]);
  }

  font(size: number, weight: number): void {
    this.context.font = `${weight} ${size}px ${FONT}`;
  }

  widthOf(text: string): number {
    return Math.ceil(this.context.measureText(text).width);
  }

  /** In the middle of the height of a rectangle of the pane. */
  write(text: string, { x, y, height }: Rect, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillText(text, x + 5, y + Math.round(height / 2) + 4);
  }

  chip(text: string, rect: Rect, ground: string, colour: string): void {
    this.context.fillStyle = ground;
    this.context.beginPath();
    this.context.roundRect(rect.x, rect.y, rect.width, rect.height, 5);
    this.context.fill();
    this.write(text, rect, colour);
  }
}
