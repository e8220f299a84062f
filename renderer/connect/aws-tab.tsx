import { type ReactElement, useEffect, useState } from 'react';
import type { AwsProfileChoice } from '../../shared/api/connect';
import { Button } from '../ui/button';
import { SelectField, TextField } from '../ui/field';
import { call } from './call';
import { ConnectForm, textIn } from './connect-form';
import { useWork } from './use-work';

export function AwsTab({ onDone }: { onDone(): void }): ReactElement {
  const [profiles, setProfiles] = useState<readonly AwsProfileChoice[]>();
  const [profile, setProfile] = useState('');
  const { busy, problem, run } = useWork();
  useEffect(() => run(async () => setProfiles(await call('awsProfiles', {}))), [run]);

  const read = (data: FormData): void =>
    run(async () => {
      const regions = textIn(data, 'regions')?.match(/[^\s,]+/g) ?? [];
      if (await call('awsRead', { profile: profile || undefined, regions })) onDone();
    });
  const usualRegion = profiles?.find(({ name }) => name === profile)?.region;
  return (
    <ConnectForm
      problem={problem}
      activity={busy && profiles && 'Reading AWS…'}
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
