import type { Snapshot } from '../shared/model/snapshot';

export interface ReadProgress {
  /** What is being read, in words. */
  readonly message: string;
  readonly done?: number;
  readonly total?: number;
}

export interface ReadControl {
  readonly signal?: AbortSignal;
  onProgress?(progress: ReadProgress): void;
}

/** What a change touches, and so has to be fresh before a verdict or an export. */
export interface Touched {
  /** The ids that its operations name, children included. */
  readonly ids: readonly string[];
  /** In complete mode, the group all of whose resources are needed. */
  readonly wholeGroup?: string;
}

/** A cloud or a cluster that the user has connected to. It is only ever read. */
export interface LiveSource {
  readonly kind: 'azure' | 'aws' | 'kube';
  /** "Azure · production". */
  readonly label: string;
  read(control: ReadControl): Promise<Snapshot>;
  /** `state`, with what is touched and what that refers to read again, whether or not `state` holds it. */
  reread(state: Snapshot, touched: Touched, control: ReadControl): Promise<Snapshot>;
}
