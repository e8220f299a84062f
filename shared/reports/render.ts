import type { Preview } from '../model/preview';
import type { Scene } from '../model/topology';
import { renderText, type TextStyle } from './text';

export const REPORT_FORMATS = ['text', 'json', 'markdown', 'sarif', 'html', 'svg'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The scene is worked out only for the formats that draw it. */
export async function renderReport(
  format: ReportFormat,
  preview: Preview,
  scene: () => Scene,
  style?: TextStyle,
): Promise<string> {
  switch (format) {
    case 'text':
      return renderText(preview, style);
    case 'json':
      return `${JSON.stringify(preview, null, 2)}\n`;
    case 'markdown':
      return (await import('./markdown')).renderMarkdown(preview, scene());
    case 'sarif':
      return (await import('./sarif')).renderSarif(preview);
    case 'html':
      return (await import('./html')).renderHtml(preview, scene());
    case 'svg':
      return (await import('../map/svg')).renderSvg(scene(), preview.findings, { title: preview.headline });
  }
}
