import { Braces, ChevronDown, FileText, Globe, type LucideIcon, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ReportFormat } from '../../shared/api/session';
import { finishSaving } from '../files/saved';
import { attempt, call } from '../state/backend';
import { Button } from '../ui/button';
import { Menu, MenuGroup, MenuItem } from '../ui/menu';

const REPORTS: readonly { format: ReportFormat; label: string; hint: string; icon: LucideIcon }[] = [
  { format: 'markdown', label: 'Markdown', hint: 'for a pull request', icon: FileText },
  { format: 'html', label: 'HTML', hint: 'one file, opens offline', icon: Globe },
  { format: 'sarif', label: 'SARIF', hint: 'for code scanning', icon: ShieldCheck },
  { format: 'json', label: 'JSON', hint: 'for scripts', icon: Braces },
];

function saveReport(format: ReportFormat): Promise<void> {
  return attempt('The report was not saved', async () => finishSaving(await call('saveReport', { format })));
}

export function ReportMenu(): ReactElement {
  const trigger = (
    <Button variant="quiet">
      Report <ChevronDown size={13} className="muted" aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuGroup label="Save the preview as">
        {REPORTS.map(({ format, label, ...item }) => (
          <MenuItem key={format} {...item} onSelect={() => saveReport(format)}>
            {label}
          </MenuItem>
        ))}
      </MenuGroup>
    </Menu>
  );
}
