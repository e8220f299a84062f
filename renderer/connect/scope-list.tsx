import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Named } from '../../shared/api/connect';
import { isWithin } from '../../shared/model/resource';
import { call } from '../state/backend';
import { useSubmit } from '../state/use-submit';
import { IconButton } from '../ui/button';
import { choose, scopeOf } from './scope-choice';

const FEWEST_FOR_A_FILTER = 8;

interface ChosenProps {
  readonly chosen: readonly string[];
  onChange(chosen: string[]): void;
}

interface CheckProps extends ChosenProps {
  readonly label: string;
  readonly scopes: readonly string[];
}

function Check({ label, scopes, chosen, onChange }: CheckProps): ReactElement {
  const all = scopes.length > 0 && scopes.every((scope) => chosen.includes(scope));
  const some = !all && chosen.some((part) => scopes.some((scope) => isWithin(part, scope)));
  return (
    <label className="connect-check">
      <input
        type="checkbox"
        checked={all}
        ref={(input) => {
          if (input) input.indeterminate = some;
        }}
        onChange={() => onChange(choose(chosen, scopes, !all))}
      />
      <span className="truncate">{label}</span>
    </label>
  );
}

function SubscriptionRow({
  subscription: { id, name },
  ...choice
}: ChosenProps & { readonly subscription: Named }): ReactElement {
  const [open, setOpen] = useState(false);
  const [groups, setGroups] = useState<readonly Named[]>();
  const { busy, problem, submit } = useSubmit();

  function toggle(): void {
    setOpen(!open);
    if (!open && !groups) submit(async () => setGroups(await call('azureGroups', { subscription: id })));
  }

  const note = busy ? 'Listing its groups…' : (problem ?? 'Tick groups to read only those.');
  return (
    <li>
      <div className="connect-row">
        <Check label={name} scopes={[scopeOf(id)]} {...choice} />
        <span className="mono muted" title={id}>
          {id.split('-')[0]}
        </span>
        <IconButton
          icon={open ? ChevronDown : ChevronRight}
          label={`Groups of ${name}`}
          aria-expanded={open}
          onClick={toggle}
        />
      </div>
      {open && (
        <div className="connect-groups">
          <p className="field-hint">{groups?.length === 0 ? 'It has no resource groups.' : note}</p>
          {groups?.map((group) => (
            <Check key={group.id} label={group.name} scopes={[group.id]} {...choice} />
          ))}
        </div>
      )}
    </li>
  );
}

export function ScopeList({
  subscriptions,
  ...choice
}: ChosenProps & { readonly subscriptions: readonly Named[] }): ReactElement {
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const shown = subscriptions.filter(({ id, name }) => `${name} ${id}`.toLowerCase().includes(wanted));
  return (
    <div className="connect-scopes">
      <div className="connect-row connect-scopes-head">
        <Check
          label={wanted ? 'All that match' : 'All subscriptions'}
          scopes={shown.map(({ id }) => scopeOf(id))}
          {...choice}
        />
        {subscriptions.length >= FEWEST_FOR_A_FILTER && (
          <input
            className="input"
            type="search"
            aria-label="Filter subscriptions"
            placeholder="Filter by name or id"
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
        )}
      </div>
      <ul aria-label="Subscriptions">
        {shown.map((subscription) => (
          <SubscriptionRow key={subscription.id} subscription={subscription} {...choice} />
        ))}
        {shown.length === 0 && <li className="connect-row muted">No subscription matches.</li>}
      </ul>
    </div>
  );
}
