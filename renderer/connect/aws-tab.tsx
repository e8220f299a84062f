import { type ReactElement, useState } from 'react';
import { call } from '../state/backend';
import { useSubmit } from '../state/use-submit';
import { Button } from '../ui/button';
import { SelectField, TextField } from '../ui/field';
import { ConnectForm, textIn } from './connect-form';
import { useLoaded } from './use-loaded';

export function AwsTab({ onDone }: { onDone(): void }): ReactElement {
  const { result: profiles, problem: loadProblem } = useLoaded(() => call('awsProfiles', {}));
  const [profile, setProfile] = useState('');
  const { busy, problem, submit } = useSubmit();

  const read = (data: FormData): Promise<void> =>
    submit(async () => {
      const regions = textIn(data, 'regions')?.match(/[^\s,]+/g) ?? [];
      if (await call('awsRead', { profile: profile || undefined, regions })) onDone();
    });
  const usualRegion = profiles?.find(({ name }) => name === profile)?.region;
  return (
    <ConnectForm
      problem={problem ?? loadProblem}
      activity={busy && 'Reading AWS…'}
      onSubmit={read}
      actions={
        <Button type="submit" variant="primary" disabled={busy}>
          Read the account
        </Button>
      }
    >
      <p className="muted">
        Reads VPCs, subnets, security groups and Auto Scaling groups, with your AWS CLI's credentials.
      </p>
      <SelectField label="Profile" value={profile} onChange={(event) => setProfile(event.target.value)}>
        <option value="">From the environment, or the default</option>
        {profiles?.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </SelectField>
      <TextField
        label="Regions"
        name="regions"
        placeholder={usualRegion ?? 'eu-west-1, us-east-1'}
        hint="Separated by commas. Leave it empty for the profile's own region."
      />
    </ConnectForm>
  );
}
