import type { Finding } from '../../shared/model/finding';
import type { Preview } from '../../shared/model/preview';
import { isWithin } from '../../shared/model/resource';
import { sameText } from '../../shared/model/value';
import type { ChangeHistory, ResourceChange } from '../azure/history/rewind';

/** The last change that names the resource or, where a change names no child, its parent. */
function causeOf({ node }: Finding, changes: readonly ResourceChange[]): ResourceChange | undefined {
  const exact = changes.find(
    ({ id, children }) => sameText(id, node) || children.some((child) => sameText(child, node)),
  );
  return exact ?? changes.find(({ id, kind }) => kind === 'delete' && isWithin(node, id));
}

function describe({ at, by, client }: ResourceChange): string {
  const time = `${at.slice(0, 16).replace('T', ' ')} UTC`;
  return `Azure's change history shows it at ${time}${by ? `, by ${by}` : ''}${client ? `, through ${client}` : ''}.`;
}

/** The comparison, with when and by whom each difference was made, up to the time `until`. */
export function withAuthors(preview: Preview, history: ChangeHistory, until: string | undefined): Preview {
  const changes = history.changes.filter(({ at }) => !until || Date.parse(at) <= Date.parse(until));
  const findings = preview.findings.map((finding) => {
    const cause = causeOf(finding, changes);
    return cause ? { ...finding, why: describe(cause) } : finding;
  });
  return withUnreadHistory(
    { ...preview, findings },
    history.unread.map(({ scope, problem }) => `${scope}: ${problem}`),
  );
}

export function withUnreadHistory(preview: Preview, problems: readonly string[]): Preview {
  const warnings = problems.map((problem) => ({
    rule: 'diff/history-unread',
    resource: 'Change history',
    message: `When and by whom is not shown, since the change history could not be read. ${problem}`,
    source: null,
  }));
  return { ...preview, warnings: [...preview.warnings, ...warnings] };
}
